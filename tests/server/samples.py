"""A small RAG request that the tests of the running sidecar share."""

from tests.harness import rag

PARCELS = "Parcels leave the Ghent depot every weekday at 16:00."
RETURNS = "Unused tents may be returned within 45 days of delivery."
REPAIRS = "Broken poles are repaired for free during the first two years."
STOVES = "Stoves are sold without fuel."
BOOTS = "Boots come in half sizes."
FACTS = [PARCELS, RETURNS, REPAIRS, STOVES, BOOTS]

QUESTION = "Within how many days may unused tents be returned?"
REWORDED = "Could you tell me: within how many days may unused tents be returned? Thanks!"
PARAPHRASE = "Within how many days can an unused tent be returned?"
ANSWER = "Unused tents may be returned within 45 days."
BODY = rag(QUESTION, FACTS)
