# Invented cases.
case#51:
  has-task: find-fault
  has-engine-status: [engine-turns, engine-does-not-fire, engine-sputters]
  has-electrical-status: starter-motor-turns
  fuel-gauge: gauge-shows-fuel
  fuel-sample: cloudy-fuel
  has-diagnosis: water-in-gas-tank
  has-treatment: [drain-gas-tank, fill-gas-tank, add-fuel-dryer]
  has-outcome: success
  relevance:
    cloudy-fuel: [sufficient, characteristic]
case#52:
  has-task: find-treatment
  has-engine-status: [engine-sputters]
  lights: bright-lights
  has-diagnosis: water-in-gas-tank
  has-treatment: [add-fuel-dryer]
  has-outcome: failure
  status: failed
case#53:
  has-task: find-fault
  has-engine-status: [engine-turns, engine-does-not-fire]
  has-electrical-status: starter-motor-turns
  fuel-sample: clear-fuel
  has-observation: [smell-of-fuel, black-smoke]
  has-diagnosis: carburettor-valve-stuck
  has-treatment: [clean-carburettor-valve, dry-spark-plugs]
  has-outcome: success
case#54:
  has-task: find-fault
  has-engine-status: [engine-turns, engine-does-not-fire]
  has-electrical-status: starter-motor-turns
  battery-voltage: 12.6
  fuel-gauge: gauge-shows-fuel
  has-observation: [smell-of-fuel]
  has-diagnosis: broken-carburettor-membrane
  has-treatment: [replace-carburettor-membrane]
  has-outcome: success
case#55:
  has-task: find-fault
  has-engine-status: [engine-does-not-turn]
  has-electrical-status: starter-motor-does-not-turn
  lights: dim-lights
  has-history: [lights-left-on]
  has-diagnosis: battery-low
  has-treatment: [switch-off-lights, charge-battery]
  has-outcome: success
  relevance:
    dim-lights: [strongly-indicative, characteristic]
case#56:
  has-task: find-treatment
  has-engine-status: [engine-does-not-turn]
  battery-voltage: 11.4
  has-diagnosis: battery-low
  has-treatment: [charge-battery]
  has-outcome: success
case#57:
  has-task: find-fault
  has-engine-status: [engine-does-not-turn]
  has-electrical-status: starter-motor-does-not-turn
  lights: bright-lights
  battery-voltage: 12.7
  has-diagnosis: broken-starter-motor
  has-treatment: [replace-starter-motor]
  has-outcome: success
case#58:
  has-task: find-fault
  has-engine-status: [engine-turns, engine-does-not-fire]
  fuel-gauge: gauge-on-empty
  fuel-sample: n/a
  has-diagnosis: empty-gas-tank
  has-treatment: [fill-gas-tank]
  has-outcome: success
case#59:
  has-task: find-fault
  has-engine-status: [engine-turns, engine-does-not-fire]
  lights: bright-lights
  fuel-gauge: gauge-shows-fuel
  fuel-sample: clear-fuel
  has-diagnosis: fouled-spark-plugs
  has-treatment: [replace-spark-plugs]
  has-outcome: success
case#60:
  has-task: find-treatment
  has-engine-status: [engine-does-not-fire]
  has-observation: [black-smoke]
  has-diagnosis: carburettor-valve-stuck
  has-treatment: [clean-carburettor-valve, dry-spark-plugs]
  has-outcome: success
