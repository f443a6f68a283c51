"""A small invented domain: a pump overheats for want of oil, or from a blocked fan."""

import creek

NET = """
concepts:
  overheating: {causes: {hot-casing: 0.95}, severity: 0.2}
  cracked-shaft: {causes: {wobble: 0.95}, subclass-of: fracture}
  fracture: {severity: 1}
  oil-starvation: {causes: {overheating: 0.8, low-oil: 0.95}}
  blocked-fan: {causes: {overheating: 0.8, weak-airflow: 0.95}}
  read-gauge: {}
  dial-test: {}
  gauge-reading: {tested-by: read-gauge}
  oil-level: {subclass-of: gauge-reading}
  wobble: {tested-by: dial-test}
  stop-pump: {treats: [overheating, fracture]}
  add-oil: {treats: oil-starvation}
  clean-fan: {treats: blocked-fan}
  replace-shaft: {treats: cracked-shaft}
"""
ATTRIBUTES = """
oil-level: {values: [low-oil, full-oil]}
airflow: {values: [weak-airflow, strong-airflow]}
signs: {kind: set, values: [hot-casing, wobble, noise]}
pressure: {kind: number, unit: bar}
log: {role: events, kind: sequence}
fault: {role: diagnosis, values: [overheating, cracked-shaft]}
repair:
  role: solution
  kind: sequence
  values: [stop-pump, add-oil, clean-fan, replace-shaft, hose-down, restart]
"""
CASES = """
oil:
  {oil-level: low-oil, signs: [hot-casing, noise], pressure: 5, fault: overheating,
   repair: [stop-pump, add-oil, restart], log: ['0: noise', '4: hot-casing', '10: trip']}
fan:
  {airflow: weak-airflow, oil-level: full-oil, signs: [hot-casing], pressure: 2, fault: overheating,
   repair: [stop-pump, clean-fan, restart],
   log: ['5: noise', '6: hot-casing', '16: trip', '20: smoke']}
hosed:
  {oil-level: low-oil, signs: [hot-casing], fault: overheating, repair: [hose-down], status: failed}
shaft:
  {oil-level: full-oil, airflow: strong-airflow, signs: [wobble], pressure: 3, fault: cracked-shaft,
   repair: [stop-pump, replace-shaft], log: ['0: wobble', '1: snap']}
"""


def pumps(folder, net=NET, attributes=ATTRIBUTES, cases=CASES):
    """The domain in memory, where it may be changed."""
    for name, content in {"net": net, "attributes": attributes, "cases": cases}.items():
        (folder / f"{name}.yaml").write_text(content)
    return creek.init(source=folder)
