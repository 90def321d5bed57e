# Runs `course grade` on a computer without Linux. See book/manual/instructor.md.
FROM python:3.13-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap libseccomp2 \
    && rm -rf /var/lib/apt/lists/*

# Where no sandbox starts, students' code runs as `nobody`. All that it must not read is closed to it.
RUN mkdir -m 700 /private
COPY . /private/source
ENV XDG_CACHE_HOME=/private/cache
RUN pip install --no-cache-dir /private/source \
    && chmod 700 /usr/local/lib/python3.13/site-packages/course_lib \
    && course data

WORKDIR /private/class
ENTRYPOINT ["course"]
