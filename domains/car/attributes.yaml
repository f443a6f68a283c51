has-task: {role: task, values: [find-fault, find-treatment]}

has-engine-status:
  kind: set
  values: [engine-turns, engine-does-not-turn, engine-does-not-fire, engine-sputters]
has-electrical-status:
  values: [starter-motor-turns, starter-motor-does-not-turn]
lights:
  values: [bright-lights, dim-lights]
fuel-gauge:
  values: [gauge-on-empty, gauge-shows-fuel]
battery-voltage:
  kind: number
  unit: V
  cost: 2
  intervals:
    low-battery-voltage: [null, 12.2]
    normal-battery-voltage: [12.2, null]
fuel-sample:
  cost: 4
  values: [clear-fuel, cloudy-fuel]
has-observation:
  kind: set
  values: [smell-of-fuel, black-smoke]
has-history:
  kind: set
  values: [lights-left-on, long-standstill, condensation-in-gas-tank]

has-diagnosis:
  role: diagnosis
  values:
    - water-in-gas-tank
    - empty-gas-tank
    - carburettor-valve-stuck
    - broken-carburettor-membrane
    - battery-low
    - broken-starter-motor
    - fouled-spark-plugs
has-treatment:
  role: solution
  kind: sequence
  values:
    - drain-gas-tank
    - add-fuel-dryer
    - fill-gas-tank
    - clean-carburettor-valve
    - replace-carburettor-membrane
    - dry-spark-plugs
    - replace-spark-plugs
    - switch-off-lights
    - charge-battery
    - replace-starter-motor
has-outcome: {role: outcome, values: [success, failure]}
