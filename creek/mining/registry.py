"""Every miner, by name: where its function is, which options it takes, and what it gives."""

import importlib
from collections.abc import Callable
from typing import Any, NamedTuple

from creek.mining import options
from creek.mining.parameters import Options


class Miner(NamedTuple):
    """One miner. Its module is imported on first use, which keeps `creek ask` quick."""

    title: str
    summary: str
    options: type[Options]
    module: str
    function: str
    """Its name in its module, and in `creek.mining`."""

    def load(self) -> Callable[..., Any]:
        """Import and return its function."""
        module = importlib.import_module(f"creek.mining.{self.module}")
        function: Callable[..., Any] = getattr(module, self.function)
        return function


MINERS = {
    "rules": Miner(
        "Rough-set rules",
        "A few short rules that still hold on cases that were kept aside.",
        options.RoughRuleOptions,
        "rough.induction",
        "rough_rules",
    ),
    "associations": Miner(
        "Associations",
        "Every rule that is accurate enough, in enough cases.",
        options.AssociationOptions,
        "guha.four_ft",
        "associations",
    ),
    "kex": Miner(
        "Weighted rules (KEX)",
        "Rules with weights, each of which corrects what the others say together.",
        options.KexOptions,
        "kex_rules",
        "kex",
    ),
    "tree": Miner(
        "Decision tree",
        "A pruned tree, as rules. Each case meets exactly one.",
        options.TreeOptions,
        "decision_tree",
        "tree_rules",
    ),
    "reducts": Miner(
        "Reducts",
        "The smallest sets of attributes that tell cases apart as well as all of them do.",
        options.ReductOptions,
        "rough.reducts",
        "reducts",
    ),
    "classes": Miner(
        "Classes",
        "The groups that the cases fall into, by their findings alone.",
        options.AutoClassOptions,
        "autoclass.classes",
        "clusters",
    ),
    "approximations": Miner(
        "Approximations",
        "How far the attributes define each decision.",
        options.RoughSetOptions,
        "rough.approximation",
        "approximations",
    ),
    "indiscernibility": Miner(
        "Indiscernibility",
        "The classes of rows that agree on every attribute.",
        options.RoughSetOptions,
        "rough.approximation",
        "indiscernibility",
    ),
    "bayes": Miner(
        "Naive Bayes",
        "The probability of each value in each class.",
        options.NaiveBayesOptions,
        "bayes",
        "naive_bayes",
    ),
    "itemsets": Miner(
        "Itemsets (Apriori)",
        "The items that baskets often hold together.",
        options.ItemsetOptions,
        "guha.apriori",
        "itemsets",
    ),
    "virtual": Miner(
        "Virtual attributes (Rel-Miner)",
        "Columns that bring detail tables into the main table.",
        options.RelMinerOptions,
        "relational.miner",
        "virtual_attributes",
    ),
    "foil": Miner(
        "FOIL",
        "Clauses, each grown by the step that gains most.",
        options.FoilOptions,
        "ilp.foil_search",
        "foil",
    ),
    "linus": Miner(
        "LINUS",
        "Clauses, from rules over one table of relational features.",
        options.LinusOptions,
        "ilp.linus_features",
        "linus",
    ),
    "rlgg": Miner(
        "Golem",
        "Clauses, as the least general generalisations of pairs of examples.",
        options.GolemOptions,
        "ilp.golem",
        "rlgg",
    ),
    "models": Miner(
        "Rule models",
        "Clauses of a shape that the user states.",
        options.RuleModelOptions,
        "ilp.rule_templates",
        "rule_models",
    ),
    "queries": Miner(
        "WARMR",
        "Frequent queries over several tables, and their rules.",
        options.WarmrOptions,
        "ilp.warmr_queries",
        "warmr",
    ),
}
