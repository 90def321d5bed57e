"""The words by which a shop's file is understood. Likelier column names come first."""

import pandas as pd

from course_lib.reports.tables import numbers, vocabulary


def _words(*lines: str) -> list[str]:
    return " ".join(lines).split()


PERSON = [name for name in vocabulary.USER if name != "basket"] + _words(
    "cust reviewer rater listener player student learner subscriber guest patron borrower login",
    "kunde kunden nutzer benutzer cliente usuario utilisateur email mail loyalty",
)
ORDER = _words("basket order invoice transaction receipt session bestell bestellung 订单")
GROUP = _words("category description")
ITEM = [name for name in vocabulary.ITEM if name not in GROUP] + _words(
    "lineitem prod anime album show series recipe restaurant business hotel place course app",
    "joke dish wine beer artikel produkt producto produit articulo",
)
RATING = vocabulary.RATING + _words(
    "star overall liked recommended bewertung sterne calificacion valoracion ocena оценка 打分"
)
AMOUNT = vocabulary.AMOUNT + _words("units cost betrag umsatz menge anzahl preis cantidad importe")
NOT_THE_AMOUNT = _words("tax discount shipping refund refunded coupon votes")

# A column with one of these words says what became of a row.
STATUS = _words("status event action behaviour behavior interaction activity statut estado 状态")
# One with these only describes the sale, the buyer or the goods.
CIRCUMSTANCE = _words(
    "payment method shipping billing currency tax taxable discount coupon promo promotion gift",
    "country city town region province store shop branch channel source device browser platform",
    "gender sex age marital education segment size color colour brand vendor category genre",
    "department aisle verified marketing risk tags note notes eval reordered position cart",
    "hour dow day days weekday week month quarter year season period title name description",
)
# These are the starts of words, so that "cancel" covers "cancelled" and "cancellation".
UNDOING = tuple(
    _words(
        "remov cancel refund return dislik fail void declin reject delet abandon unpaid storn",
        "erstatt retour rembours annul anula devol devuel reembols возврат отмен 退 取消",
    )
)
BROWSING = tuple(_words("view pageview click impression pv cart add wish fav search brows 浏览"))
BUYING = tuple(_words("purchas buy bought convert like 购买"))
COMPLETING = BUYING + tuple(
    _words(
        "order transaction paid complet deliver ship fulfil unfulfil sale sold success play",
        "listen watch read process pending partial wc",
    )
)

# In a matrix, these are no things that a shop sells.
ACCOUNT = _words("balance limit advance payment payments loan debt deposit interest overdraft trx")
DESCRIPTORS = ACCOUNT + _words(
    "age income salary birth born yob gender sex tenure recency frequency monetary score points",
    "visits married marital education children kidhome teenhome dependents latitude longitude",
    "height weight length width mean rate ratio days years zip postcode channel region store",
    "segment cluster class label target response accepted complain churn churned has is num",
    "type group country city state branch zone status 年龄 收入 性别 积分 edad einkommen ingresos",
)
SPENDING = _words("mnt spend spent spending sales")

LIKES = dict.fromkeys(_words("like liked love up thumbsup upvote good positive 👍 喜欢"), 1.0)
LIKES |= dict.fromkeys(_words("neutral ok okay meh"), 0.5)
LIKES |= dict.fromkeys(_words("dislike disliked hate down thumbsdown downvote bad 👎 不喜欢"), 0.0)
LIKES |= {"negative": 0.0}
TICKS = dict.fromkeys(vocabulary.YES, 1.0) | dict.fromkeys(vocabulary.NO, 0.0)


def as_numbers(text: pd.Series, meanings: dict[str, float]) -> pd.Series | None:
    """Each cell's meaning, or NaN where it is blank. None if any other word occurs."""
    distinct = text.drop_duplicates()
    distinct = distinct[~numbers.is_blank(distinct)]
    plain = distinct.str.casefold().str.replace("[ _]", "", regex=True)
    if distinct.empty or not plain.isin(meanings).all():
        return None
    return text.map(dict(zip(distinct, plain.map(meanings), strict=True))).astype(float)
