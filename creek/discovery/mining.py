"""Mining a knowledge base's cases, and the way from what is found into its net and its cases."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from creek import mining
from creek.cases.model.attributes import Attribute
from creek.cases.model.casebase import Case, Importance, Predictive
from creek.cases.model.records import table_of
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.rules import COUNTS, NetRule, conjunction_name, rules_in
from creek.cases.query.findings import case_findings
from creek.core.arguments import checked
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.discovery.proposing import EXAMPLES, VOCABULARY, strength_of
from creek.discovery.rules_check import RuleCheck, check_rules
from creek.mining.guha.rules import Associations
from creek.mining.literals import Literal
from creek.mining.options import (
    AssociationOptions,
    AssociationProposalOptions,
    AutoClassOptions,
    DecisionOptions,
    KexOptions,
    Label,
    Labels,
    LinkOptions,
    NaiveBayesOptions,
    ReductOptions,
    RoughRuleOptions,
    RoughSetOptions,
    RuleProposalOptions,
    TreeOptions,
)
from creek.mining.parameters import takes
from creek.mining.rough.approximation import Approximations
from creek.mining.rough.reducts import Reducts
from creek.mining.rules import Rule, RuleSet
from creek.mining.tables import MiningTable, headers, mining_table
from creek.semnet.model import Relation, RuleMiner
from creek.semnet.proposals import Proposal
from creek.warehouse.coded import ABSENT, DEFAULT_BINS, PRESENT, UNKNOWN
from creek.warehouse.column import Column
from creek.warehouse.table import Table

if TYPE_CHECKING:
    from creek.discovery.clauses import Conclusions
    from creek.mining.autoclass.classes import Clustering
    from creek.mining.bayes import NaiveBayes
    from creek.mining.kex_rules import WeightedRules

T = TypeVar("T")

LEAST_SUPPORT = 3
"""A rule that fewer cases bear out is not worth an expert's time."""

_IN_REDUCT: tuple[Predictive, Importance] = "strongly-indicative", "necessary"
_OUTSIDE: tuple[Predictive, Importance] = "indicative", "informative"


@dataclass(frozen=True, eq=False)
class Mining:
    """The miners on a knowledge base's cases: `kb.mining`.

    The decision is the diagnosis, unless another attribute is named.

    >>> import creek
    >>> rows = [{"mode": "AIR", "harm": "grave"}] * 6 + [{"mode": "VIB", "harm": "slight"}] * 4
    >>> print(creek.build(rows, diagnosis="harm").mining.proposals()[0].summary)
    if mode=AIR then harm=grave
    """

    snapshot: Snapshot

    @takes(ReductOptions, reading=False)
    def reducts(self, options: ReductOptions) -> Reducts:
        """Find the reducts of the teaching cases. A row's position is that in `kb.cases`."""
        return self._mined(mining.reducts, options)

    @takes(RoughRuleOptions, reading=False)
    def rules(self, options: RoughRuleOptions) -> RuleSet:
        """Learn rough-set rules from the teaching cases."""
        return self._mined(mining.rough_rules, options)

    @takes(RoughSetOptions, reading=False)
    def approximations(self, options: RoughSetOptions) -> Approximations:
        """Return each decision's lower and upper approximation among the teaching cases."""
        return self._mined(mining.approximations, options)

    @takes(KexOptions, reading=False)
    def kex(self, options: KexOptions) -> WeightedRules:
        """Learn KEX's weighted rules from the teaching cases."""
        return self._mined(mining.kex, options)

    @takes(TreeOptions, reading=False)
    def tree_rules(self, options: TreeOptions) -> RuleSet:
        """Grow a pruned decision tree on the teaching cases, and return its leaves as rules."""
        return self._mined(mining.tree_rules, options)

    @takes(NaiveBayesOptions, reading=False)
    def naive_bayes(self, options: NaiveBayesOptions) -> NaiveBayes:
        """Learn a naive Bayes classifier from the teaching cases."""
        return self._mined(mining.naive_bayes, options)

    @takes(AssociationOptions, reading=False)
    def associations(self, options: AssociationOptions) -> Associations:
        """Find every association rule that holds among the cases (GUHA's 4ft-Miner)."""
        concluded = [*map(self._decision, headers(options.succedent) or [""])]
        table = self._table(self._attributes(None), concluded)
        succedent = [attribute.name for attribute in concluded]
        return mining.associations(table, succedent, **options.keywords("succedent"))

    @takes(AssociationProposalOptions, reading=False)
    def association_proposals(self, options: AssociationProposalOptions) -> list[Proposal]:
        """Propose the best associations that are not redundant, and whose parts are concepts."""
        concluded, *others = headers(options.succedent) or [""]
        if others or options.literals or options.negate:
            raise CreekError("a proposal joins single values, and concludes one attribute. Ask so.")
        table = self._named_table(concluded, None)
        keywords = options.keywords("succedent", "most")
        rules = mining.associations(table, [table.variables[-1].name], **keywords).folded()
        return self._proposals(rules, "associations", options.most)

    @takes(AutoClassOptions, reading=False)
    def clusters(self, options: AutoClassOptions) -> Clustering:
        """Find the classes that all the cases fall into, by their findings (AutoClass)."""
        snapshot, used = self.snapshot, self._attributes(options.attributes)
        columns = {a.name: _column(a, snapshot.column(a), by_name=False) for a in used}
        table = table_of(snapshot, columns)
        found = mining.clusters(table, attributes=[*columns], **options.keywords("attributes"))
        return replace(found, ids=tuple(snapshot.cases.ids))

    @takes(AutoClassOptions, reading=False)
    def class_proposals(self, options: AutoClassOptions) -> list[Proposal]:
        """Propose the classes as concepts, and merge values that are spelt and classed alike."""
        from creek.discovery.classes import class_proposals

        return class_proposals(self.snapshot, self.clusters(**options.keywords()))

    @takes(LinkOptions)
    def links(self, options: LinkOptions) -> Conclusions:
        """Learn clauses for one of the net's relations, and propose the missing links (FOIL)."""
        from creek.discovery.clauses import conclusions

        return conclusions(self.snapshot.net, options)

    @checked
    def vocabulary(self, most: int = VOCABULARY) -> list[Proposal]:
        """Propose the narratives' short forms, parts and symptoms, and their links to diagnoses.

        Args:
            most: How many proposals to return. Those of most use to answers come first.
        """
        from creek.discovery.vocabulary import vocabulary

        return vocabulary(self.snapshot, most)

    def check(self) -> RuleCheck:
        """Check which of the net's mined rules the cases have come to contradict."""
        return check_rules(self.snapshot)

    @takes(RuleProposalOptions, reading=False)
    def proposals(self, options: RuleProposalOptions) -> list[Proposal]:
        """Propose the strongest rough-set rules whose every part is a concept."""
        table = _concepts_alone(self._named_table(options.decision, options.attributes))
        keywords = options.keywords("decision", "attributes", "most")
        rules = mining.rough_rules(table, plain=True, **keywords).pruned(support=LEAST_SUPPORT)
        return self._proposals(rules, "rules", options.most)

    def table(self, decision: Label, *, named: bool) -> tuple[Table | MiningTable, str]:
        """Return the cases for a miner, and the decision's name.

        If `named`, every value is a concept.
        """
        concluded = self._decision(decision)
        if named:
            return _concepts_alone(self._named_table(decision, None)), concluded.name
        return self._table(self._attributes(None), [concluded]), concluded.name

    def indexes(self) -> dict[str, tuple[str, ...]]:
        """Return the findings in each case's own reduct, which tell it from other diagnoses."""
        snapshot = self.snapshot
        return {
            snapshot.cases.ids[row]: tuple(map(str, case_findings(snapshot, row, reduct)))
            for row, reduct in self._own_reducts()
        }

    def weighed_cases(self) -> dict[str, Case]:
        """Return the cases that lack relevance factors, with factors that favour their reducts."""
        weighed = {}
        for row, reduct in self._own_reducts():
            case, favoured = self.snapshot.cases.case(row), {a.id for a in reduct}
            if favoured & case.cells.keys() and not case.standing.relevance:
                known = (a.id for a in self.snapshot.schema.matched if a.id in case.cells)
                factors = {id_: _IN_REDUCT if id_ in favoured else _OUTSIDE for id_ in known}
                standing = case.standing.model_copy(update={"relevance": factors})
                weighed[case.id] = replace(case, standing=standing)
        return weighed

    def _named_table(self, decision: Label, attributes: Labels) -> MiningTable:
        """Return a table of the attributes whose values are concepts, for rules to join the net."""
        concluded = self._decision(decision)
        if concluded.traits.is_many_valued or not concluded.values:
            raise CreekError(
                f"a rule concludes one named value, and {concluded.name} has none such."
            )
        named = [attribute for attribute in self._attributes(attributes) if attribute.values]
        if not any(attribute.id != concluded.id for attribute in named):
            raise CreekError(
                "a proposal joins concepts, and no finding has named values.",
                "Name some intervals of the numbers, or discretise them before you build.",
            )
        return mining_table(self._table(named, [concluded], by_name=True), concluded.name)

    def _proposals(self, rules: Iterable[Rule], miner: RuleMiner, most: int) -> list[Proposal]:
        proposals = (self.proposal(rule, miner) for rule in rules)
        return list(islice(filter(None, proposals), most))

    def _own_reducts(self) -> Iterator[tuple[int, list[Attribute]]]:
        for reduct in self.reducts(objects=True, bins=DEFAULT_BINS):
            attributes = [*map(self.snapshot.attribute, reduct.attributes)]
            yield from ((row, attributes) for row in reduct.objects)

    def _mined(self, miner: Callable[..., T], options: DecisionOptions) -> T:
        """Run a miner of one table on the cases."""
        concluded = self._decision(options.decision)
        table = self._table(self._attributes(options.attributes), [concluded])
        return miner(table, concluded.name, **options.keywords("decision", "attributes"))

    def _decision(self, label: Label) -> Attribute:
        snapshot = self.snapshot
        if attribute := snapshot.attribute(str(label)) if label else snapshot.schema.diagnosis:
            return attribute
        remedy = Phrase("Name an attribute with {}.", Option("decision"))
        raise CreekError(f"{snapshot.name} has no diagnosis.", remedy)

    def _attributes(self, labels: Labels) -> list[Attribute]:
        if labels is None:
            return [a for a in self.snapshot.schema.matched if a.kind != "sequence"]
        return [*map(self.snapshot.attribute, headers(labels))]

    def _table(
        self, used: Sequence[Attribute], concluded: Sequence[Attribute], by_name: bool = False
    ) -> Table:
        """Return the cases as a table.

        What is `concluded` is unknown where a case does not teach. Numbers may go `by_name`.
        """
        snapshot = self.snapshot
        columns = {a.name: _column(a, snapshot.column(a), by_name) for a in (*used, *concluded)}
        for name in (attribute.name for attribute in concluded):
            taught = columns[name].codes * snapshot.cases.teaching
            columns[name] = replace(columns[name], codes=taught)
        return table_of(snapshot, columns)

    def _concept(self, literal: Literal) -> str:
        """Return a literal's concept; "" for several values, a range, or the lack of a member."""
        variable, (state, *others) = literal.variable, literal.states
        if others or (variable.member and state != PRESENT):
            return ""
        return self.snapshot.attribute(variable.column).values.get(variable.member or state, "")

    def proposal(self, rule: Rule, miner: RuleMiner) -> Proposal | None:
        """Return a rule as a proposal.

        It is `None` if the rule tells nothing, has a part that is no concept, or would overrule
        someone.
        """
        net, conclusion = self.snapshot.net, self._concept(rule.succedent)
        conditions = tuple(sorted(map(self._concept, rule.antecedent)))
        if not (conclusion and all(conditions) and rule.a * rule.d > rule.b * rule.c):
            return None
        known = {r.conditions: r.relation.subject for r in rules_in(self.snapshot, net) if r.whole}
        name = conjunction_name(net, conditions)
        subject = (
            net.concepts.get(known.get(conditions, "")) or net.get(name) or net.new_concept(name)
        )
        stated = net.relations.get((subject.id, "indicates", conclusion))
        if stated and stated.source != "rule":
            return None

        right, matched = rule.a, rule.a + rule.b
        indication = Relation(
            subject=subject.id,
            type="indicates",
            object=conclusion,
            strength=strength_of(right, matched),
            source="rule",
            evidence=COUNTS.format(right, matched),
            miner=miner,
            matched=matched,
            right=right,
        )
        required = [
            Relation(
                subject=subject.id,
                type="requires",
                object=condition,
                strength=1,
                source="rule",
                conditions=len(conditions),
            )
            for condition in conditions
            if condition != subject.id
        ]
        found = NetRule(conditions, indication, whole=True)
        return Proposal(
            summary=found.text(net),
            evidence=f"{indication.evidence}; coverage {rule.coverage:.0%} "
            f"({right:,} of the {rule.with_succedent:,} with its conclusion)",
            add_concepts=() if subject.id in net.concepts else (subject,),
            set_relations=(indication, *required),
            cases=tuple(self.snapshot.cases.id_array[found.cases(self.snapshot)[0][:EXAMPLES]]),
        )


def _concepts_alone(table: MiningTable) -> MiningTable:
    """Hide what is no concept, such as n/a or the lack of a member, so that it forms no literal."""
    for codes, variable in zip(table.codes, table.variables[:-1], strict=False):
        lacking = variable.code(ABSENT) if variable.member else UNKNOWN
        codes[(codes == variable.not_applicable) | (codes == lacking)] = UNKNOWN
    return table


def _column(attribute: Attribute, column: Column, by_name: bool) -> Column:
    """Return the column. If cases give some numbers as a named interval, all go by theirs."""
    if not attribute.traits.is_ordered or not (by_name or column.values.dtype == object):
        return column
    return column.mapped("symbol", lambda v: v if isinstance(v, str) else attribute.interval_of(v))
