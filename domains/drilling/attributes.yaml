has-task:
  role: task
  values:
    - solve-lc-problem
    - solve-stuck-pipe-problem
    - solve-well-control-problem
    - solve-instability-problem
    - solve-drillstring-problem

# The well and the operation
has-activity:
  kind: set
  values: [drilling-ahead, reaming, tripping-in, tripping-out, circulating]
has-depth-of-occurrence:
  kind: number
  unit: m
  intervals:
    shallow-depth: [null, 1500]
    medium-depth: [1500, 3000]
    great-depth: [3000, 4800]
    very-great-depth: [4800, null]
has-well-section-position:
  values: [just-below-casing-shoe, in-overburden-section, in-reservoir-section]
lithology:
  cost: 2
  values:
    - reactive-shale
    - brittle-shale
    - permeable-sandstone
    - fractured-limestone
    - karstified-carbonate
    - rock-salt
inclination:
  kind: number
  unit: degree
  intervals:
    low-inclination: [null, 30]
    medium-inclination: [30, 65]
    high-inclination: [65, null]
dogleg-severity:
  kind: number
  unit: degree/hm
  cost: 2
  intervals:
    normal-dogleg: [null, 10]
    severe-dogleg: [10, 25]
    very-severe-dogleg: [25, null]
annular-hydraulic-diameter:
  kind: number
  unit: inch
  intervals:
    very-small-annular-hydraulic-diameter: [null, 2]
    small-annular-hydraulic-diameter-2-4in: [2, 4]
    normal-annular-hydraulic-diameter: [4, 8]
    large-annular-hydraulic-diameter: [8, null]
reservoir-depletion:
  kind: number
  unit: kg/l
  cost: 5
  intervals:
    normal-reservoir-pressure: [null, 0.1]
    depleted-reservoir: [0.1, 0.3]
    very-depleted-reservoir->0.3kg/l: [0.3, null]
leak-off-margin:
  kind: number
  unit: kg/l
  cost: 4
  intervals:
    very-small-leak-off-margin: [null, 0.021]
    small-leak-off/mw-margin-0.021-0.050kg/l: [0.021, 0.051]
    normal-leak-off-margin: [0.051, 0.2]
    large-leak-off-margin: [0.2, null]
pump-rate:
  values: [low-pump-rate, normal-pump-rate, high-pump-rate]
running-in-speed:
  kind: number
  unit: m/s
  intervals:
    low-running-in-speed-<2m/s: [null, 2]
    high-running-in-speed: [2, 3]
    very-high-running-in-speed: [3, null]
pulling-speed:
  values: [normal-pulling-speed, high-pulling-speed]
stands-still-time:
  kind: number
  unit: h
  intervals:
    normal-stands-still-time: [null, 0.5]
    long-stands-still-time: [0.5, 2]
    very-long-stands-still-time->2h: [2, null]

# The mud
mud-type:
  values: [water-based-mud, oil-based-mud]
mud-density:
  kind: number
  unit: kg/l
  cost: 2
  intervals:
    low-mud-density: [null, 1.2]
    normal-mud-density: [1.2, 1.41]
    high-mud-density-1.41-1.7kg/l: [1.41, 1.7]
    very-high-mud-density: [1.7, null]
viscosity:
  kind: number
  unit: cP
  cost: 3
  intervals:
    low-viscosity: [null, 15]
    normal-viscosity: [15, 30]
    high-viscosity-30-40cp: [30, 40]
    very-high-viscosity: [40, null]
yield-point:
  kind: number
  unit: lbf/100ft2
  cost: 3
  intervals:
    low-yield-point: [null, 10]
    normal-yield-point-10-30-lb/100ft2: [10, 30]
    high-yield-point: [30, null]
mud-solids-content:
  kind: number
  unit: percent
  cost: 4
  intervals:
    low-mud-solids-content: [null, 10]
    normal-mud-solids-content: [10, 20]
    high-mud-solids-content->20%: [20, null]
filtrate-volume:
  kind: number
  unit: ml
  cost: 4
  intervals:
    normal-filtrate-volume: [null, 8]
    high-filtrate-volume: [8, 15]
    very-high-filtrate-volume: [15, null]

# What the rig sees
pump-pressure:
  values: [low-pump-pressure, normal-pump-pressure, high-pump-pressure]
torque:
  values: [normal-torque, high-torque, erratic-torque]
rate-of-penetration:
  values: [low-rop, normal-rop, drilling-break]
return-flow:
  values: [reduced-return-flow, normal-return-flow, increased-return-flow]
pit-volume:
  values: [pit-loss, normal-pit-volume, pit-gain]
gas-reading:
  cost: 2
  values: [normal-gas-reading, connection-gas, trip-gas]
shaker-returns:
  cost: 2
  values: [normal-cuttings, few-cuttings, sticky-cuttings, splintery-cavings]
string-movement:
  cost: 2
  values: [normal-string-movement, string-free-downward-only, string-immobile]
well-when-static:
  cost: 3
  values: [normal-static-well, well-flows-with-pumps-off, mud-level-falls]
shut-in-drillpipe-pressure:
  cost: 5
  values: [zero-shut-in-drillpipe-pressure, positive-shut-in-drillpipe-pressure]
has-observable-parameter:
  kind: set
  values:
    - tight-spot
    - overpull
    - hole-fill-on-bottom
    - bit-drop
    - improper-hole-fill-up
    - chloride-increase
    - pressure-peak-on-pump-start
    - string-vibration
    - weak-mwd-signal

# Known only where mud was lost
initial-loss:
  values: [seepage-initial-loss, partial-initial-loss, complete-initial-loss]
loss-when-pump-off:
  cost: 3
  values: [decreasing-loss-when-pump-off, continuing-loss-when-pump-off]
final-pit-volume-loss:
  kind: number
  unit: m3
  cost: 20
  intervals:
    small-final-pit-volume-loss: [null, 20]
    medium-final-pit-volume-loss: [20, 100]
    large-final-pit-volume-loss->100m3: [100, null]
lc-repair-time:
  kind: number
  unit: h
  cost: 20
  intervals:
    short-lc-repair-time: [null, 4]
    medium-lc-repair-time: [4, 15]
    long-lc-repair-time->15h: [15, null]

has-events: {role: events, kind: sequence}

has-failure:
  role: diagnosis
  values:
    - induced-fracture-lc
    - natural-fracture-lc
    - permeable-formation-lc
    - cavernous-formation-lc
    - differential-sticking
    - key-seating
    - cuttings-pack-off
    - underbalanced-kick
    - swabbed-kick
    - swelling-shale
    - wellbore-collapse
    - salt-creep
    - drillstring-washout
    - bit-balling

has-repair-activity:
  role: solution
  kind: sequence
  values:  # In the order in which a crew would take them
    - stopped-pumps
    - flow-checked
    - shut-in-well
    - stripped-to-bottom
    - circulated-out-influx
    - filled-annulus
    - checked-surface-lines
    - bled-off-pressure
    - spotted-pipe-release-pill
    - spotted-fresh-water-pill
    - jarred-down
    - jarred-up
    - pooh-to-casing-shoe
    - waited-<1h
    - reduced-pump-rate
    - increased-pump-rate-stepwise
    - lost-circulation-again
    - added-fine-lcm
    - pumped-coarse-lcm-pill
    - pumped-numerous-lcm-pills
    - no-return-obtained
    - set-and-squeezed-balanced-cement-plug
    - drilled-with-mud-cap
    - pumped-detergent-pill
    - pumped-high-viscosity-sweep
    - circulated-hole-clean
    - increased-mud-weight
    - reduced-mud-weight
    - diluted-mud
    - ran-centrifuges
    - added-thinner
    - added-viscosifier
    - added-shale-inhibitor
    - added-fluid-loss-additive
    - added-wellbore-strengthening-material
    - reamed-tight-interval
    - ran-key-seat-wiper
    - replaced-washed-out-joint
    - changed-rotary-speed
    - reduced-tripping-speed
    - kept-string-moving

has-outcome: {role: outcome, values: [success, failure]}
