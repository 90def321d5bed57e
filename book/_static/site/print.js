// Paper gets the light theme and the answers. Hints, solutions and quizzes print as they stand.
{
  const root = document.documentElement;
  const isHelp = (fold) => /^(Hint \d|A solution)/.test(fold.querySelector("summary").textContent);

  addEventListener("beforeprint", () => {
    const theme = root.dataset.theme;
    const folds = document.querySelectorAll("article details:not([open], .quiz *, .explore)");
    const answers = [...folds].filter((fold) => !isHelp(fold));
    root.dataset.theme = "light";
    answers.forEach((answer) => (answer.open = true));

    const restore = () => {
      root.dataset.theme = theme;
      answers.forEach((answer) => (answer.open = false));
    };
    addEventListener("afterprint", restore, { once: true });
  });
}
