"""Mining a knowledge base's cases, and the way from what is found into its net and its cases."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from creek import mining
from creek.cases.model.attributes import Attribute
from creek.cases.model.casebase import Case, Importance, Predictive
from creek.cases.model.records import table_of
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.rules import COUNTS, NetRule, rules_in
from creek.cases.query.findings import case_findings
from creek.core import names
from creek.core.errors import CreekError
from creek.discovery.proposing import EXAMPLES, check_most, strength_of
from creek.discovery.rules_check import RuleCheck, check_rules
from creek.mining.guha.rules import Associations
from creek.mining.literals import Literal
from creek.mining.rough.approximation import Approximations
from creek.mining.rough.reducts import Reducts
from creek.mining.rules import Rule, RuleSet
from creek.mining.tables import MiningTable, mining_table
from creek.semnet.model import Relation, RuleMiner
from creek.semnet.proposals import Proposal
from creek.warehouse.coded import ABSENT, DEFAULT_BINS, PRESENT, UNKNOWN
from creek.warehouse.column import MANY_VALUED, ORDERED, Column
from creek.warehouse.table import Table

if TYPE_CHECKING:
    from creek.discovery.clauses import Conclusions
    from creek.mining.autoclass.classes import Clustering
    from creek.mining.bayes import NaiveBayes
    from creek.mining.kex_rules import WeightedRules

T = TypeVar("T")

PROPOSALS = 20
LEAST_SUPPORT = 3

_IN_REDUCT: tuple[Predictive, Importance] = "strongly-indicative", "necessary"
_OUTSIDE: tuple[Predictive, Importance] = "indicative", "informative"


@dataclass(frozen=True, eq=False)
class Mining:
    """`kb.mining`. The decision is the diagnosis, unless another attribute is named.

    >>> import creek
    >>> rows = [{"mode": "AIR", "harm": "grave"}] * 6 + [{"mode": "VIB", "harm": "slight"}] * 4
    >>> print(creek.build(rows, diagnosis="harm").mining.proposals()[0].summary)
    if mode=AIR then harm=grave
    """

    snapshot: Snapshot

    def reducts(self, decision: str | None = None, **options: Any) -> Reducts:
        """`mining.reducts` of the teaching cases. A row's position is that in `kb.cases`."""
        return self._mined(mining.reducts, decision, options)

    def rules(self, decision: str | None = None, **options: Any) -> RuleSet:
        """`mining.rough_rules`, likewise."""
        return self._mined(mining.rough_rules, decision, options)

    def approximations(self, decision: str | None = None, **options: Any) -> Approximations:
        """`mining.approximations`, likewise."""
        return self._mined(mining.approximations, decision, options)

    def associations(self, succedent: Sequence[str] = (), **options: Any) -> Associations:
        """`mining.associations`, likewise."""
        spellings = names.listed(succedent) or [""]
        concluded = [*map(self._decision, spellings)]
        table = self._table(self._attributes(None), concluded)
        return mining.associations(table, [attribute.name for attribute in concluded], **options)

    def association_proposals(
        self, succedent: Sequence[str] = (), *, most: int = PROPOSALS, **options: Any
    ) -> list[Proposal]:
        """The best associations that are not redundant, and whose every part is a concept."""
        concluded, *others = names.listed(succedent) or [""]
        if others or options.get("literals") or options.get("negate"):
            raise CreekError("a proposal joins single values, and concludes one attribute. Ask so.")
        table = self._named_table(concluded, None)
        rules = mining.associations(table, [table.variables[-1].name], **options).folded()
        return self._proposals(rules, "associations", most)

    def kex(self, decision: str | None = None, **options: Any) -> WeightedRules:
        """`mining.kex`, likewise."""
        return self._mined(mining.kex, decision, options)

    def tree_rules(self, decision: str | None = None, **options: Any) -> RuleSet:
        """`mining.tree_rules`, likewise."""
        return self._mined(mining.tree_rules, decision, options)

    def naive_bayes(self, decision: str | None = None, **options: Any) -> NaiveBayes:
        """`mining.naive_bayes`, likewise."""
        return self._mined(mining.naive_bayes, decision, options)

    def clusters(self, *, attributes: Sequence[str] | None = None, **options: Any) -> Clustering:
        """`mining.clusters` of all cases, by their findings."""
        snapshot, ids = self.snapshot, tuple(self.snapshot.cases.ids)
        used = self._attributes(attributes)
        columns = {a.name: _column(a, snapshot.column(a), by_name=False) for a in used}
        table = table_of(snapshot, columns)
        return replace(mining.clusters(table, attributes=[*columns], **options), ids=ids)

    def class_proposals(self, **options: Any) -> list[Proposal]:
        """The classes as concepts, and merges of values that are spelt and classed alike."""
        from creek.discovery.classes import class_proposals

        return class_proposals(self.snapshot, self.clusters(**options))

    def links(self, relation: str, *, most: int = PROPOSALS, **options: Any) -> Conclusions:
        """Clauses for one of the net's relations, and the links that follow and that it lacks."""
        from creek.discovery.clauses import conclusions

        return conclusions(self.snapshot.net, relation, most, **options)

    def check(self) -> RuleCheck:
        """Which of the net's mined rules the cases have come to contradict."""
        return check_rules(self.snapshot)

    def proposals(
        self,
        decision: str | None = None,
        *,
        most: int = PROPOSALS,
        attributes: Sequence[str] | None = None,
        **options: Any,
    ) -> list[Proposal]:
        """The strongest rules whose every part is a concept. `options` are for `rough_rules`."""
        table = _concepts_alone(self._named_table(decision, attributes))
        rules = mining.rough_rules(table, plain=True, **options).pruned(support=LEAST_SUPPORT)
        return self._proposals(rules, "rules", most)

    def table(self, decision: str | None, *, named: bool) -> tuple[Table | MiningTable, str]:
        """The cases for a miner, and the decision's name. If `named`, every value is a concept."""
        concluded = self._decision(decision)
        if named:
            return _concepts_alone(self._named_table(decision, None)), concluded.name
        return self._table(self._attributes(None), [concluded]), concluded.name

    def indexes(self) -> dict[str, tuple[str, ...]]:
        """By case id: the findings in its own reduct, which tell it from other diagnoses' cases."""
        snapshot = self.snapshot
        return {
            snapshot.cases.ids[row]: tuple(map(str, case_findings(snapshot, row, reduct)))
            for row, reduct in self._own_reducts()
        }

    def weighed_cases(self) -> dict[str, Case]:
        """The cases that have no relevance factors, with some that favour their own reducts."""
        weighed = {}
        for row, reduct in self._own_reducts():
            case, favoured = self.snapshot.cases.case(row), {a.id for a in reduct}
            if favoured & case.cells.keys() and not case.standing.relevance:
                known = (a.id for a in self.snapshot.schema.matched if a.id in case.cells)
                factors = {id_: _IN_REDUCT if id_ in favoured else _OUTSIDE for id_ in known}
                standing = case.standing.model_copy(update={"relevance": factors})
                weighed[case.id] = replace(case, standing=standing)
        return weighed

    def _named_table(self, decision: str | None, attributes: Sequence[str] | None) -> MiningTable:
        """The attributes whose values are concepts, for rules that can join the net."""
        concluded = self._decision(decision)
        if concluded.kind in MANY_VALUED or not concluded.values:
            raise CreekError(
                f"a rule concludes one named value, and {concluded.name} has none such."
            )
        named = [attribute for attribute in self._attributes(attributes) if attribute.values]
        if not any(attribute.id != concluded.id for attribute in named):
            raise CreekError(
                "a proposal joins concepts, and no finding has named values. Name some intervals "
                "of the numbers, or build from `creek prepare fit --discretise entropy`."
            )
        return mining_table(self._table(named, [concluded], by_name=True), concluded.name)

    def _proposals(self, rules: Iterable[Rule], miner: RuleMiner, most: int) -> list[Proposal]:
        check_most(most)
        proposals = (self.proposal(rule, miner) for rule in rules)
        return list(islice(filter(None, proposals), most))

    def _own_reducts(self) -> Iterator[tuple[int, list[Attribute]]]:
        for reduct in self.reducts(objects=True, bins=DEFAULT_BINS):
            attributes = [*map(self.snapshot.attribute, reduct.attributes)]
            yield from ((row, attributes) for row in reduct.objects)

    def _mined(self, miner: Callable[..., T], decision: str | None, options: dict[str, Any]) -> T:
        concluded = self._decision(decision)
        used = self._attributes(options.pop("attributes", None))
        return miner(self._table(used, [concluded]), concluded.name, **options)

    def _decision(self, spelling: str | None) -> Attribute:
        snapshot = self.snapshot
        if attribute := snapshot.attribute(spelling) if spelling else snapshot.schema.diagnosis:
            return attribute
        raise CreekError(f"{snapshot.name} has no diagnosis. Name an attribute with --decision.")

    def _attributes(self, spellings: Sequence[str] | None) -> list[Attribute]:
        if spellings is None:
            return [a for a in self.snapshot.schema.matched if a.kind != "sequence"]
        return [*map(self.snapshot.attribute, names.listed(spellings))]

    def _table(
        self, used: Sequence[Attribute], concluded: Sequence[Attribute], by_name: bool = False
    ) -> Table:
        """What is `concluded` is unknown where a case does not teach. Numbers may go `by_name`."""
        snapshot = self.snapshot
        columns = {a.name: _column(a, snapshot.column(a), by_name) for a in (*used, *concluded)}
        for name in (attribute.name for attribute in concluded):
            taught = columns[name].codes * snapshot.cases.teaching
            columns[name] = replace(columns[name], codes=taught)
        return table_of(snapshot, columns)

    def _concept(self, literal: Literal) -> str:
        """Empty for several values, a range of numbers, or the lack of a member."""
        variable, (state, *others) = literal.variable, literal.states
        if others or (variable.member and state != PRESENT):
            return ""
        return self.snapshot.attribute(variable.column).values.get(variable.member or state, "")

    def proposal(self, rule: Rule, miner: RuleMiner) -> Proposal | None:
        """None if it tells nothing, has a part that is no concept, or would overrule someone."""
        net, conclusion = self.snapshot.net, self._concept(rule.succedent)
        conditions = tuple(sorted(map(self._concept, rule.antecedent)))
        if not (conclusion and all(conditions) and rule.a * rule.d > rule.b * rule.c):
            return None
        known = {r.conditions: r.relation.subject for r in rules_in(self.snapshot, net) if r.whole}
        name = " and ".join(map(net.name, conditions))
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
    """What is no concept, such as n/a or the lack of a member, is hidden, so forms no literal."""
    for codes, variable in zip(table.codes, table.variables[:-1], strict=False):
        lacking = variable.code(ABSENT) if variable.member else UNKNOWN
        codes[(codes == variable.not_applicable) | (codes == lacking)] = UNKNOWN
    return table


def _column(attribute: Attribute, column: Column, by_name: bool) -> Column:
    """Where cases give some numbers as a named interval, all go by their interval."""
    if attribute.kind not in ORDERED or not (by_name or column.values.dtype == object):
        return column
    return column.mapped("symbol", lambda v: v if isinstance(v, str) else attribute.interval_of(v))
