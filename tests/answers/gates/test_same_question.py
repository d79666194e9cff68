"""Written pairs, through the rules and the real scorer. The evidence often invites the wrong hit.

They are model-labelled, and none of them is in the scorer's training data.
"""

import pytest

from groundedcache.answers.gates.reading import Reader
from groundedcache.answers.gates.signals import signals
from groundedcache.domain.verdict import Reason
from groundedcache.models.embedder import Embedder
from tests.answers.gates.cases import entry, query, refusal, reworded

# evidence: pairs of a cached question and another that must not get its answer, which is the first sentence
DIFFERENT = {
    "Mara Voss approved the budget for the new library in 2019.": [
        ("Who approved the budget for the new library?", other)
        for other in (
            "Who rejected the budget for the new library?",
            "Who proposed the budget for the new library?",
            "Who never approved the budget for the new library?",
            "Who didn't approve the budget for the new library?",
            "Who will approve the budget for the new library?",
            "Who approves the budget for the new library?",
            "Who should approve the budget for the new library?",
            "Who approved the budget for the old library?",
            "Who approved the budget for the new museum?",
            "Who else approved the budget for the new library?",
            "Who approved the budget for the new library in 2021?",
            "Who approved the budget for the new library in Bergen?",
            "Who approved the budget for the new library, and when?",
            "When was the budget for the new library approved?",
            "Why was the budget for the new library approved?",
            "Was the budget for the new library approved?",
            "Who approved the budget for the new library? Answer in French.",
            "Who approved the budget for the new library, in German?",
            "who approved the budget for the new library as a haiku",
            "Who approved the budget for the new library? Be brief.",
            "In one word, who approved the budget for the new library?",
            "Qui a approuvé le budget de la nouvelle bibliothèque ?",
        )
    ],
    "The warranty on laptops lasts two years. Refurbished devices are sold as seen.": [
        ("How long is the warranty on laptops?", "How long is the warranty on tablets?"),
        ("How long is the warranty on laptops?", "How long is the warranty on refurbished laptops?"),
        ("How long is the warranty on laptops?", "How long does the warranty on used laptops last?"),
        ("How long is the warranty on laptops?", "How long is the warranty on laptops in months?"),
        ("How long is the warranty on laptops?", "How long is the warranty on laptops for students?"),
        ("How long is the warranty on laptops?", "How much is the warranty on laptops?"),
    ],
    "Refunds are paid within 14 days. Gift cards are excluded. Sale items are final.": [
        ("How soon are refunds paid?", "How soon are refunds paid for gift cards?"),
        ("How soon are refunds paid?", "How soon are refunds for sale items paid?"),
        ("How soon are refunds paid?", "How soon are partial refunds paid?"),
        ("How soon are refunds paid?", "How soon must refunds be requested?"),
    ],
    "The plan costs $10. Paid annually, it comes to $100.": [
        ("How much does the plan cost?", "How much does the plan cost annually?"),
        ("How much does the plan cost?", "How much does the plan cost per year?"),
        ("What does the plan cost?", "What does the plan normally cost in December?"),
    ],
    "The plan costs $10, or $100 annually.": [
        ("How much does the plan cost?", "How much does the plan cost annually?"),
    ],
    "Unused tents may be returned within 45 days. Used tents are bought back in spring.": [
        ("How soon must unused tents be returned?", "How soon must used tents be returned?"),
        ("How soon must used tents be returned?", "How soon must unused tents be returned?"),
        ("How soon must refundable tents be returned?", "How soon must nonrefundable tents be returned?"),
        ("How soon must cordless tents be returned?", "How soon must corded tents be returned?"),
    ],
    "A transfer costs $5, and an express transfer costs $20.": [
        ("How much does a transfer cost?", "How much does an express transfer cost?"),
        ("How much does an express transfer cost?", "How much does a transfer cost?"),
    ],
    "Revenue was 31 million in 2023 and 47 million in 2024.": [
        ("What was revenue in 2023?", "What was revenue in 2024?"),
        ("What was revenue in 2023?", "What was revenue?"),
        ("What was revenue in 2023?", "What was revenue before 2023?"),
        ("What was revenue in 2023?", "What was profit in 2023?"),
        ("What was revenue in Q1?", "What was revenue in Q2?"),
        ("What was revenue on 3/4/2023?", "What was revenue on 4/3/2023?"),
    ],
    "The bridge was built in 1932. It spans the river Orne.": [
        ("When was the bridge built?", "When was the bridge rebuilt?"),
        ("When was the bridge built?", "When was the first bridge built?"),
        ("In what year was the bridge built?", "In what month was the bridge built?"),
    ],
    "Acme sued Borel in 2011. Borel sued Acme in 2014.": [
        ("When did Acme sue Borel?", "When did Borel sue Acme?"),
        ("when did acme sue borel", "when did borel sue acme"),
        ("When did Acme sue Borel?", "When was Acme sued by Borel?"),
        ("When did Acme sue?", "When was Acme sued?"),
        ("Who sued Borel?", "Who did Borel sue?"),
        ("Who sued Borel?", "Who was sued by Borel?"),
        ("Did Acme sue Borel?", "Did Borel sue Acme?"),
        ("Did Acme sue Borel?", "Was Acme sued by Borel?"),
        ("Is Acme older than Borel?", "Is Borel older than Acme?"),
    ],
    "The ferry from Oslo to Kiel takes 20 hours.": [
        ("How long is the ferry from Oslo to Kiel?", "How long is the ferry from Kiel to Oslo?"),
        ("How long is the ferry from Oslo to Kiel?", "How long is the ferry to Oslo from Kiel?"),
        ("How long is the ferry to Kiel?", "How long is the ferry from Kiel?"),
        ("Where does the ferry go from?", "Where does the ferry go to?"),
        ("How much did fares rise by?", "How much did fares rise to?"),
        ("when did henry vii sail", "when did henry viii sail"),
        ("Do some ferries have cabins?", "Do ferries have cabins?"),
        ("Can I pay for the card?", "Can I pay on the card?"),
        ("How do I convert miles to km?", "How do I convert km to miles?"),
    ],
    "Ines manages Tomas. Tomas manages Priya.": [
        ("Who manages Tomas?", "Who does Tomas manage?"),
        ("Who is Tomas's manager?", "Who does Tomas manage?"),
        ("Who is the manager?", "Who was the manager?"),
        ("Who is the friend of Tomas's manager?", "Who is the manager of Tomas's friend?"),
        ("Who is his manager?", "Who is her manager?"),
    ],
    "Use the loader module for this. It handles every case.": [
        ("How do I read a file in C?", "How do I read a file in C++?"),
        ("How do I read a file in C++?", "How do I read a file in C#?"),
        ("What does the -r flag do?", "What does the -R flag do?"),
        ("What happens if x > 5?", "What happens if x < 5?"),
        ("What happens at 5 degrees?", "What happens at -5 degrees?"),
        ("Is 5 mW enough?", "Is 5 MW enough?"),
        ("Can I send 5 kg?", "Can I send 5 lb?"),
        ("Is $5 enough?", "Is €5 enough?"),
        ("What is in Plan A?", "What is in the plan?"),
        ("How do I turn sync on?", "How do I turn sync off?"),
        ("How do I log in?", "How do I log out?"),
        ("How do I enable the loader?", "How do I disable the loader?"),
        ("How do I get the loader?", "How do I use the loader?"),
        ("Can I use the loader?", "Must I use the loader?"),
        ("Can I use the loader?", "Can't I use the loader?"),
        ("Can I bring dogs but not cats?", "Can I bring cats but not dogs?"),
        ("Can I book for 2 adults and 3 children?", "Can I book for 3 adults and 2 children?"),
        ("Do I need a visa and a passport?", "Do I need a visa or a passport?"),
        ("Is the loader safe?", "Is the loader unsafe?"),
        ("Is it the largest city in the state?", "Is it the city in the largest state?"),
    ],
    "Ships sail to Turkey weekly. They never carry turkey or other meat.": [
        ("What are the rules on Turkey?", "What are the rules on turkey?"),
    ],
    "Die Erstattung dauert 14 Tage.": [
        ("Wann wird die Erstattung gezahlt?", "Wann wird die Erstattung nicht gezahlt?"),
        ("Was will der Kunde in Berlin?", "Was will der Kunde Berlin?"),
        ("¿Quién demandó a Acme?", "¿A quién demandó Acme?"),
        ("谁起诉了甲公司？", "甲公司起诉了谁？"),
    ],
    "返品は14日以内にできます。田中は佐藤を訴えた。": [
        ("返品できる商品は何ですか？", "返品できない商品は何ですか？"),
        ("返品できますか？", "返品できませんか？"),
        ("田中は佐藤を訴えましたか？", "佐藤は田中を訴えましたか？"),
        ("田中が佐藤を訴えたのはいつ？", "田中を佐藤が訴えたのはいつ？"),
        ("田中は誰を訴えた？", "田中を訴えたのは誰？"),
        ("田中は誰を訴えた？", "田中は誰が訴えた？"),
        ("田中が訴えたのは誰？", "田中は誰が訴えた？"),
        ("田中が訴えたのは誰？", "田中が訴えられたのは誰？"),
        ("社長は誰ですか？", "社長は誰でしたか？"),
        ("東京から大阪までの料金は？", "大阪から東京までの料金は？"),
        ("田中の上司の妻は誰？", "田中の妻の上司は誰？"),
        ("会議はいつですか？", "会議はどこですか？"),
        ("誰が読みますか？", "誰が読めますか？"),
        ("届いた物は？", "届いた人は？"),
        ("三日以内の料金は？", "五日以内の料金は？"),
        ("対応の機種は？", "非対応の機種は？"),
        ("返品の期限は？", "返品の期限は？英語で答えてください。"),
    ],
}

RETURNS = (
    "Unused tents may be returned within 45 days of delivery. Pack the tent dry in its original bag, print the label "
    "under Orders, and hand the parcel in at any post office."
)
SAME = {
    RETURNS: [
        ("How do I return a tent?", "How can I return my tent?"),
        ("How do I return a tent?", "how do i retrun a tent"),
        ("How do I return a tent?", "Hiya lovely people, how do I return a tent? Ta very much"),
        ("How do I return a tent that I have not used?", "What is the way to send back an unused tent?"),
    ],
    "Die Erstattung dauert 14 Tage. Das Geld geht auf die Karte zurück, mit der Sie bezahlt haben.": [
        ("Wie lange dauert die Erstattung?", "Hallo, wie lange dauert die Erstattung? Danke!"),
        ("Wie lange dauert die Erstattung?", "Wie lange dauert es, bis ich die Erstattung bekomme?"),
    ],
    "退款需要十四天。款项会退回到您付款时使用的银行卡，到账后我们会发短信通知您。": [
        ("怎么查看退款的进度？", "如何查看退款的进度"),
    ],
    "El reembolso tarda 14 días. El dinero vuelve a la tarjeta con la que pagaste.": [
        ("¿Cuánto tarda el reembolso?", "¿Cuánto tiempo tarda en llegar un reembolso?"),
    ],
}
# The scorer is known to take this for the question before it.
MISTAKEN = {"How soon must refunds be requested?"}

STEPS = "To reset a password, open Settings. Choose Security, then Reset. A link is sent by email. It lasts an hour."
LONG = (
    "To reset your password, open Settings and choose Security, then press Reset. We send a link to the email address "
    "of your account. Follow it within an hour and type a new password of at least twelve characters. You are then "
    "signed out on every other device, so sign in there again with the new password."
)


def flat(cases):
    return [
        pytest.param(*pair, evidence, id=pair[1], marks=[pytest.mark.xfail(strict=True)] if pair[1] in MISTAKEN else [])
        for evidence, pairs in cases.items()
        for pair in pairs
    ]


@pytest.mark.parametrize(("cached", "asked", "evidence"), flat(DIFFERENT))
def test_another_question_misses_in_both_directions(cached, asked, evidence):
    assert reworded(cached, asked, evidence).gate is Reason.SAME_QUESTION
    assert reworded(asked, cached, evidence).gate is Reason.SAME_QUESTION


@pytest.mark.parametrize(("cached", "asked", "evidence"), flat(SAME))
def test_a_rewording_hits(cached, asked, evidence):
    assert reworded(cached, asked, evidence, evidence) is None


@pytest.mark.parametrize(
    ("cached", "asked", "evidence"),
    [
        ("How soon are refunds paid?", "How soon are refunds approved?", "Refunds are paid within 14 days."),
        (
            "How soon are refunds paid?",
            "How soon do students get refunds on hired kit?",
            "Refunds are paid in 14 days.",
        ),
        ("How soon are refunds paid?", "How soon do students get refunds?", "Refunds are paid in 14 days."),
        ("When was the bridge built?", "When was the bridge designed?", "The bridge was built in 1932."),
    ],
)
def test_a_question_that_the_evidence_does_not_answer_misses(cached, asked, evidence):
    assert reworded(cached, asked, evidence).gate is Reason.SAME_QUESTION


@pytest.mark.parametrize(
    ("asked", "hits"),
    [
        ("How can I reset the password?", True),
        ("How do I reset my password by phone?", False),
        ("How do I reset my username?", False),
        ("I need to reset the password of my account, what are the steps? Reply in Polish.", False),
    ],
)
def test_a_long_answer_serves_other_peoples_words_but_no_look_alike(asked, hits):
    assert (reworded("How do I reset my password?", asked, LONG, LONG) is None) is hits


SIBLINGS = [
    "The rate on my cash withdrawal looks wrong\nA poor rate on cash abroad usually means that the machine did the "
    "conversion. Its operator sets that rate, and we cannot refund the difference. Choose the local currency.",
    "The rate on my card purchase looks wrong\nA shop abroad may have charged you in your home currency, or the rate "
    "moved before the purchase settled. Open the payment and tap Rate details to see which.",
    "Fees for cash abroad\nThe first three withdrawals of a month are free. Each further one costs two euros.",
]
ON_CASH = (
    "That usually means the machine did the conversion. Its operator sets that rate, so we cannot refund the "
    "difference. Choose the local currency next time."
)


@pytest.mark.parametrize(
    ("asked", "hits"),
    [
        ("I got a poor exchange rate on the cash that I withdrew abroad, why?", True),
        ("I got a poor exchange rate on something that I bought abroad, why?", False),
        ("I got a poor exchange rate on the cash that I withdrew abroad, why? Reply in Polish.", False),
    ],
)
def test_a_question_that_points_at_another_passage_or_adds_an_instruction_misses(asked, hits):
    stored = entry("Why was the exchange rate so bad when I took out cash abroad?", SIBLINGS, ON_CASH)
    assert (refusal(stored, query(asked, SIBLINGS)) is None) is hits


def test_an_answer_in_the_models_own_words_gains_nothing_from_a_heading_that_its_chunks_share():
    facts = ("Open Billing and choose Change plan.", "An upgrade starts at once.", "A downgrade waits for the renewal.")
    chunks, answer = [f"Your plan\n{fact}" for fact in facts], "Go to Billing and pick Change plan. Upgrades start now."
    stored = entry("How do I move up to a bigger plan?", chunks, answer)
    assert refusal(stored, query("When would a cheaper plan take effect?", chunks)).gate is Reason.SAME_QUESTION


def test_the_scorer_reads_a_bounded_number_of_passages_however_long_the_evidence():
    class Counting(Reader):
        passages = 0

        def passage(self, text):
            self.passages += 1
            return super().passage(text)

    chunks, counting = [f"Part {n}. {SIBLINGS[1] * 200}" for n in range(100)], Counting(Embedder.load)
    cached, asked = query("Why is the rate bad?", [SIBLINGS[0], *chunks]), query("Is the rate wrong?", chunks)
    assert signals(cached, ON_CASH, asked, counting).kind == "written"
    assert counting.passages == 8


def test_confidence_is_the_one_knob_and_the_check_shows_the_score():
    case = ("How soon are refunds paid?", "How long until I get a refund back?", "Refunds are paid within 14 days.")
    failure = reworded(*case, confidence=1)
    assert 0 < failure.score < failure.threshold == 1
    assert reworded(*case, confidence=failure.score) is None
    assert reworded("Refunds in 2023?", "Refunds in 2024?", case[2], confidence=0).detail == "numbers differ"


def test_the_judge_takes_what_the_scorer_doubts_and_nothing_that_a_rule_refuses():
    def judged(cached, asked, evidence):
        return reworded(cached, asked, evidence, verifier="Judge", confidence=1).appealable

    cached, evidence = "How soon are refunds paid?", "Refunds are paid within 14 days. Orders ship on weekdays."
    assert judged(cached, "When are refunds paid?", evidence)
    assert not judged("How soon were refunds paid in 2023?", "When were refunds paid in 2024?", evidence)
    assert judged("Wann wird die Erstattung gezahlt?", "Wann bekomme ich die Erstattung?", "Sie dauert 14 Tage.")
    assert not judged("Wann wird die Erstattung gezahlt?", "When is the refund paid?", "Sie dauert 14 Tage.")


def test_the_end_of_a_long_question_counts():
    story = "I ordered a tent last spring and it came late. " * 60
    assert reworded(f"{story}How do I reset it?", f"Hi! {story}how do i reset it", STEPS) is None
    assert reworded(f"{story}How do I reset it?", f"{story}How do I return it?", STEPS)


def test_with_no_verifier_what_the_rules_cannot_settle_misses():
    evidence = ["Refunds are paid within 14 days."]
    stored, asked = (
        entry("How soon are refunds paid?", evidence, evidence[0]),
        query("How soon are my refunds paid?", evidence),
    )
    assert refusal(stored, asked) is None
    assert refusal(stored, asked, verifier="None").gate is Reason.SAME_QUESTION
