description: Why a petrol car will not start or run, and what to do about it.

concepts:
  # The top of the tangled net
  thing: {}
  domain-object: {subclass-of: thing}
  case: {subclass-of: thing}
  diagnostic-case: {subclass-of: case}
  diagnosis: {subclass-of: thing}
  diagnostic-hypothesis: {subclass-of: diagnosis}
  goal: {subclass-of: thing}
  find-fault: {subclass-of: goal}
  find-treatment: {subclass-of: goal}
  finding: {subclass-of: thing}
  observed-finding: {subclass-of: finding}
  observable-state: {subclass-of: finding}
  test-procedure: {subclass-of: thing}
  test-step: {subclass-of: thing}
  treatment: {subclass-of: thing}

  # Vehicles and their parts
  transportation: {subclass-of: thing}
  vehicle: {subclass-of: [domain-object, transportation]}
  van: {subclass-of: vehicle}
  car:
    subclass-of: vehicle
    has-part: [wheel, engine, fuel-system, electrical-system]
    has-fault: car-fault
  N-DD-234567: {instance-of: car}
  wheel: {subclass-of: domain-object}
  engine: {subclass-of: domain-object, has-fault: engine-fault, tested-by: engine-test}
  fuel-system:
    subclass-of: domain-object
    has-part: [carburettor, gas-tank]
    has-fault: fuel-system-fault
  carburettor: {subclass-of: domain-object, has-fault: carburettor-fault}
  gas-tank: {subclass-of: domain-object, synonyms: [fuel tank]}
  electrical-system:
    subclass-of: domain-object
    has-part: [battery, starter-motor, spark-plug]
    has-fault: electrical-fault
  battery: {subclass-of: domain-object, has-fault: battery-fault}
  starter-motor:
    subclass-of: domain-object
    has-fault: broken-starter-motor
    tested-by: turning-of-ignition-key
  spark-plug: {subclass-of: domain-object, has-fault: fouled-spark-plugs}

  # Faults
  car-fault: {subclass-of: diagnosis}
  engine-fault: {subclass-of: car-fault}
  electrical-fault: {subclass-of: car-fault}
  fuel-system-fault: {subclass-of: car-fault}
  battery-fault: {subclass-of: electrical-fault}
  carburettor-fault: {subclass-of: fuel-system-fault}
  carburettor-valve-fault: {subclass-of: carburettor-fault}
  water-in-gas-tank:
    description: Water lies at the bottom of the tank, where the fuel is drawn off.
    synonyms: [wet fuel, water in the fuel]
    severity: 0.3
    subclass-of: fuel-system-fault
    causes: {water-in-gas-mixture: 0.9, cloudy-fuel: 0.8}
  empty-gas-tank:
    synonyms: [out of fuel]
    severity: 0.1
    subclass-of: fuel-system-fault
    causes: {no-fuel-in-cylinder: 1, gauge-on-empty: 0.9}
  carburettor-valve-stuck:
    description: The float valve stays open and floods the engine. Spilt fuel can catch fire.
    synonyms: [stuck float valve]
    severity: 0.7
    subclass-of: carburettor-valve-fault
    causes: {too-rich-gas-mixture-in-cylinder: 0.9, smell-of-fuel: 0.7}
  broken-carburettor-membrane:
    synonyms: [torn diaphragm]
    severity: 0.6
    subclass-of: carburettor-fault
    causes: {no-fuel-in-cylinder: 0.6, smell-of-fuel: 0.6}
  battery-low:
    synonyms: [flat battery, dead battery]
    severity: 0.2
    subclass-of: battery-fault
    causes: {starter-motor-does-not-turn: 0.9, dim-lights: 0.9, low-battery-voltage: 0.95}
  broken-starter-motor:
    severity: 0.4
    subclass-of: electrical-fault
    causes: {starter-motor-does-not-turn: 0.95}
  fouled-spark-plugs:
    severity: 0.2
    subclass-of: [engine-fault, electrical-fault]
    causes: {no-chamber-ignition: 0.7}

  # What comes before a fault
  lights-left-on: {instance-of: observed-finding, causes: {battery-low: 0.8}}
  long-standstill:
    instance-of: observed-finding
    causes: {condensation-in-gas-tank: 0.5, carburettor-valve-stuck: 0.2, battery-low: 0.3}
  condensation-in-gas-tank:
    description: Moist air in a half-empty tank condenses on cold nights.
    instance-of: observable-state
    causes: {water-in-gas-tank: 0.9}

  # From a fault to what the driver sees
  water-in-gas-mixture:
    instance-of: observable-state
    causes: {no-chamber-ignition: 0.8, engine-sputters: 0.6}
  too-rich-gas-mixture-in-cylinder:
    synonyms: [flooded engine]
    instance-of: observable-state
    causes: {no-chamber-ignition: 0.7, black-smoke: 0.6}
  no-fuel-in-cylinder: {causes: {no-chamber-ignition: 1}}
  no-chamber-ignition: {instance-of: observable-state, causes: {engine-does-not-fire: 1}}
  starter-motor-turns: {instance-of: observed-finding, causes: {engine-turns: 0.95}}
  starter-motor-does-not-turn:
    instance-of: observed-finding
    causes: {engine-does-not-turn: 1}
  engine-turns:
    synonyms: [engine cranks]
    instance-of: observed-finding
    excludes: engine-does-not-turn
  engine-does-not-turn: {synonyms: [no crank], instance-of: observed-finding}
  engine-does-not-fire: {synonyms: [will not start], instance-of: observed-finding}
  engine-sputters: {synonyms: [misfire], instance-of: observed-finding}
  black-smoke: {instance-of: observed-finding}
  smell-of-fuel: {instance-of: observed-finding}
  cloudy-fuel: {instance-of: observed-finding}
  gauge-on-empty: {instance-of: observed-finding}
  dim-lights: {instance-of: observed-finding}

  # Tests
  engine-test: {subclass-of: test-procedure, has-part: turning-of-ignition-key}
  turning-of-ignition-key:
    subclass-of: test-step
    test-for: [has-engine-status, has-electrical-status]
  switch-on-headlights: {subclass-of: test-step, test-for: lights}
  measure-battery-voltage: {subclass-of: test-step, test-for: battery-voltage}
  read-fuel-gauge: {subclass-of: test-step, test-for: fuel-gauge}
  draw-fuel-sample: {subclass-of: test-step, test-for: fuel-sample}

  # Treatments
  drain-gas-tank: {subclass-of: treatment, treats: water-in-gas-tank}
  add-fuel-dryer:
    subclass-of: treatment
    treats: [water-in-gas-mixture, condensation-in-gas-tank]
  fill-gas-tank: {subclass-of: treatment, treats: [empty-gas-tank, water-in-gas-tank]}
  clean-carburettor-valve: {subclass-of: treatment, treats: carburettor-valve-stuck}
  replace-carburettor-membrane: {subclass-of: treatment, treats: broken-carburettor-membrane}
  dry-spark-plugs: {subclass-of: treatment, treats: too-rich-gas-mixture-in-cylinder}
  replace-spark-plugs: {subclass-of: treatment, treats: fouled-spark-plugs}
  switch-off-lights: {subclass-of: treatment, treats: lights-left-on}
  charge-battery: {subclass-of: treatment, treats: battery-low}
  replace-starter-motor: {subclass-of: treatment, treats: broken-starter-motor}
