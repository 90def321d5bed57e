"""Which columns of a log hold the user, the item, and the rating or the amount."""

from collections.abc import Sequence
from functools import partial

from course_lib.reports.purchases import values
from course_lib.reports.purchases.orders import order_column
from course_lib.reports.purchases.records import ShopOptions
from course_lib.reports.tables import Kind, Role, Roles, is_fixed, is_none, vocabulary
from course_lib.reports.tables.numbers import as_numbers
from course_lib.reports.tables.vocabulary import mentions

_WIDEST_TOTALS = 4


def find_columns(
    roles: Roles, options: ShopOptions, filters: Sequence[str], per_order: Sequence[str]
) -> dict[str, str]:
    """`filters` are the columns that --keep names, and `per_order` those of a whole order."""
    table = roles.table
    # Other columns are judged against the user and the item, so a trial finds those first.
    trial = Roles(table, roles.ignored)
    user, item = trial.find(_parties(trial, options, filters)).values()
    constants = [] if table.has_header or len(table.cells) == 1 else roles.free(Kind.CONSTANT)
    for column in {*filters, *constants} - {user, item}:
        roles.assign(column, "chooses the rows" if column in filters else "constant")
    spare = [column for column in roles.free() if column not in (user, item)]
    amount = options.amount or _named_amount(roles, [c for c in spare if c not in per_order])
    known = [*vocabulary.CIRCUMSTANCE, *vocabulary.STATUS, *vocabulary.DESCRIPTORS]
    unexplained = [
        column
        for column in roles.free(Kind.NUMBER, Kind.YES_NO, Kind.TEXT)
        if column in spare
        if mentions(column, vocabulary.PERHAPS_RATING) or not mentions(column, known)
        if not vocabulary.find_by_name([column], vocabulary.ORDER)
        and not is_fixed(table, column, user)
    ]

    def could_be_amounts(column: str) -> bool:
        if column not in unexplained or roles.kind(column) != Kind.NUMBER:
            return False
        numbers = values.sampled(table, column)
        if mentions(column, vocabulary.RATING) or (
            not (numbers % 1).any() and is_fixed(table, column, item)
        ):
            return False
        # A list needs the amount only to find returns. Segments also need it in a file of totals.
        may_be_totals = not options.takes_ratings and len(table.columns) <= _WIDEST_TOTALS
        return may_be_totals or not table.has_header or bool((numbers < 0).any())

    value = None
    if options.takes_ratings and not is_none(options.rating) and not options.amount:
        # Beside an amount, only a name can suggest a rating.
        unnamed = [
            c
            for c in unexplained
            if not amount or mentions(c, [*vocabulary.PERHAPS_RATING, "value"])
        ]
        value = _rating_role(roles, options.rating, spare, unnamed, item)
    value = value or Role("amount", (), amount, could_be_amounts, is_optional=True)
    found = roles.find([*_parties(roles, options, filters), value])
    return {"user": found.pop(options.nouns[0]), "item": found.pop(options.nouns[1]), **found}


def _parties(roles: Roles, options: ShopOptions, filters: Sequence[str]) -> list[Role]:
    table, (who, what), (user, item) = roles.table, options.nouns, options.parties

    def fits_unnamed(column: str) -> bool:
        """Row numbers connect no two rows, and a user's town is not an item."""
        key = next((c for c, role in roles.assigned.items() if role == who), table.columns[0])
        if column in filters or mentions(
            column, [*vocabulary.AMOUNT, *vocabulary.RATING, *vocabulary.STATUS]
        ):
            return False
        is_spare = table.has_header and len(table.columns) > 2 and len(table.cells) > values.FEW
        if is_spare and table.sample[column].is_unique and table.cells[column].is_unique:
            return False
        return column == key or not is_fixed(table, column, key)

    fits = partial(values.could_be_ids, table)
    items = vocabulary.ITEM if options.takes_ratings else [*vocabulary.CATEGORY, *vocabulary.ITEM]
    return [
        Role(who, vocabulary.PERSON, user, fits, fits_unnamed, weak_synonyms=vocabulary.ORDER),
        Role(what, items, item, fits, fits_unnamed, weak_synonyms=vocabulary.GROUP),
    ]


def _rating_role(
    roles: Roles, chosen: str | None, spare: list[str], unnamed: list[str], item: str
) -> Role | None:
    """None if the file has no rating, or if it is proposed to have none."""
    table = roles.table

    def are_opinions(
        column: str, meanings: dict[str, float] = vocabulary.LIKES | vocabulary.TICKS
    ) -> bool:
        return as_numbers(table.sample[column], meanings) is not None

    def fits_its_name(column: str) -> bool:
        is_plain = mentions(column, ["rating"]) or table.is_numeric(column)
        return column in spare and (is_plain or are_opinions(column))

    def fits_unnamed(column: str) -> bool:
        if roles.kind(column) == Kind.NUMBER:
            return values.could_be_ratings(values.sampled(table, column))
        return are_opinions(column, vocabulary.LIKES) if table.has_header else are_opinions(column)

    if column := chosen or roles.named(vocabulary.RATING, fits_its_name):
        if chosen or roles.kind(column) == Kind.CONSTANT or not is_fixed(table, column, item):
            return Role("rating", (), column)
        reason = f"Each item has the same {column} on every row."
    elif likely := [c for c in unnamed if fits_unnamed(c) and not is_fixed(table, c, item)]:
        column, reason = likely[0], f"{likely[0]} may hold quantities or ratings."
        is_number = roles.kind(column) == Kind.NUMBER
        if not (is_number and values.could_be_quantities(values.sampled(table, column))):
            return Role("rating", (), None, likely.__contains__, is_optional=True)
    else:
        return None
    rated = {f"{column} is each user's rating": roles.option("--rating", column)}
    roles.doubt(reason, ["--rating", "none"], rated)
    return None


def _named_amount(roles: Roles, spare: list[str]) -> str | None:
    """Money or a quantity: one that shows returns, and else a line's own before its order's."""
    table, order = roles.table, order_column(roles.table)
    named = [
        column
        for word in vocabulary.AMOUNT
        for column in spare
        if word in (*vocabulary.words(column), *vocabulary.spellings(column))
        and table.is_numeric(column)
        and roles.kind(column) not in (Kind.CODE, Kind.DATE)
        and not mentions(column, [*vocabulary.NOT_THE_AMOUNT, *vocabulary.RATING])
    ]

    def drawbacks(column: str) -> tuple[bool, bool]:
        is_per_order = bool(order and is_fixed(table, column, order))
        return not table.cells[column].str.startswith("-").any(), is_per_order

    return min(named, key=drawbacks) if len(named) > 1 else next(iter(named), None)
