"""`growth.py` for the miners, the networks and experiments. It takes the same options.

python -m benchmarks.discovery --table plain --cap 60
"""

from benchmarks import growth
from benchmarks.features import FEATURES, Feature
from creek.experiments import evaluate

DISCOVERY = {
    "reducts": Feature(lambda s: s.kb.mining.reducts(bins=5)),
    "rough rules": Feature(lambda s: s.kb.mining.rules()),
    "associations": Feature(lambda s: s.kb.mining.associations()),
    "KEX": Feature(lambda s: s.kb.mining.kex()),
    "tree rules": Feature(lambda s: s.kb.mining.tree_rules()),
    "naive Bayes": Feature(lambda s: s.kb.mining.naive_bayes()),
    "classes": Feature(lambda s: s.kb.mining.clusters()),
    "network": Feature(lambda s: s.kb.networks.learn()),
    "validate": Feature(lambda s: s.kb.validate()),
    "evaluate": Feature(lambda s: evaluate(s.kb)),
}

if __name__ == "__main__":
    FEATURES.clear()
    FEATURES.update(DISCOVERY)
    growth.main()
