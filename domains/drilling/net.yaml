description: Lost circulation and its neighbours in oil well drilling, with simulated cases.

relation-types:
  solves: {inverse: solved-by, family: none}

concepts:
  # Failures
  drilling-failure: {}

  lost-circulation:
    description: Whole mud flows from the well into the formation.
    synonyms: [lost returns, mud losses]
    subclass-of: drilling-failure
    solved-by: solve-lc-problem
  natural-lc:
    description: Loss into openings that were there before the well.
    subclass-of: lost-circulation
  induced-fracture-lc:
    description: Well pressure splits the rock. The fracture tends to close when the pumps stop.
    synonyms: [induced losses, formation breakdown]
    severity: 0.6
    subclass-of: lost-circulation
    causes:
      mud-flow-into-formation: 1
      decreasing-loss-when-pump-off: 0.85
      complete-initial-loss: 0.45
      partial-initial-loss: 0.6
      medium-final-pit-volume-loss: 0.5
      medium-lc-repair-time: 0.5
  natural-fracture-lc:
    description: The well crosses open fractures or a fault, which take mud at any overbalance.
    severity: 0.55
    subclass-of: natural-lc
    causes:
      mud-flow-into-formation: 1
      continuing-loss-when-pump-off: 0.8
      partial-initial-loss: 0.8
      complete-initial-loss: 0.2
      erratic-torque: 0.5
      medium-final-pit-volume-loss: 0.7
      medium-lc-repair-time: 0.7
  permeable-formation-lc:
    description: Mud seeps into pores too wide for its solids to bridge.
    synonyms: [matrix losses]
    severity: 0.25
    subclass-of: natural-lc
    causes:
      mud-flow-into-formation: 1
      seepage-initial-loss: 0.95
      continuing-loss-when-pump-off: 0.5
      small-final-pit-volume-loss: 0.9
      short-lc-repair-time: 0.9
  cavernous-formation-lc:
    description: The bit enters vugs or caves that no particle can bridge.
    synonyms: [vugular losses]
    severity: 0.8
    subclass-of: natural-lc
    causes:
      mud-flow-into-formation: 1
      complete-initial-loss: 0.95
      continuing-loss-when-pump-off: 0.95
      bit-drop: 0.7

  stuck-pipe:
    description: The string cannot be pulled out of the hole.
    synonyms: [stuck string]
    subclass-of: drilling-failure
    solved-by: solve-stuck-pipe-problem
  mechanical-sticking: {subclass-of: stuck-pipe}
  differential-sticking:
    description: Overbalance holds a still string in the filter cake. Circulation stays free.
    synonyms: [differentially stuck, wall sticking]
    severity: 0.7
    subclass-of: stuck-pipe
    causes: {string-immobile: 0.95, overpull: 0.8}
  key-seating:
    description: The pipe wears a slot in a dogleg, and the collars jam in it on the way out.
    synonyms: [keyseat]
    severity: 0.5
    subclass-of: mechanical-sticking
    causes: {string-free-downward-only: 0.9, overpull: 0.9, tight-spot: 0.6}
  cuttings-pack-off:
    description: Cuttings slide or are dragged into a plug around the string.
    synonyms: [packed off]
    severity: 0.7
    subclass-of: [mechanical-sticking, hole-cleaning-problem]
    causes:
      high-pump-pressure: 0.9
      string-immobile: 0.6
      reduced-return-flow: 0.6
      overpull: 0.6
  hole-cleaning-problem: {subclass-of: drilling-failure}

  kick:
    description: Formation fluid enters the well. Left alone, it becomes a blowout.
    synonyms: [well kicked]
    subclass-of: drilling-failure
    solved-by: solve-well-control-problem
  underbalanced-kick:
    description: The mud column is too light for the pore pressure.
    severity: 1
    subclass-of: kick
    causes:
      formation-fluid-influx: 1
      well-flows-with-pumps-off: 0.95
      positive-shut-in-drillpipe-pressure: 0.95
  swabbed-kick:
    description: Pulling the string sucks fluid in, though the mud is heavy enough at rest.
    severity: 0.95
    subclass-of: kick
    causes:
      formation-fluid-influx: 1
      improper-hole-fill-up: 0.9
      trip-gas: 0.6
      well-flows-with-pumps-off: 0.4
      zero-shut-in-drillpipe-pressure: 0.8

  wellbore-instability:
    description: The hole does not keep its gauge.
    synonyms: [unstable hole]
    subclass-of: drilling-failure
    solved-by: solve-instability-problem
  swelling-shale:
    description: Clay takes up water, softens and closes in on the string.
    severity: 0.45
    subclass-of: wellbore-instability
    causes: {undergauge-hole: 0.9, sticky-cuttings: 0.7, high-pump-pressure: 0.5}
  wellbore-collapse:
    description: The wall fails in shear where the mud gives it too little support.
    synonyms: [hole collapse, sloughing shale]
    severity: 0.75
    subclass-of: wellbore-instability
    causes: {cavings-in-annulus: 0.95, hole-fill-on-bottom: 0.7}
  salt-creep:
    description: Salt flows into the hole under the weight of the overburden.
    synonyms: [mobile salt, squeezing salt]
    severity: 0.6
    subclass-of: wellbore-instability
    causes: {undergauge-hole: 0.95}

  drillstring-failure:
    subclass-of: drilling-failure
    solved-by: solve-drillstring-problem
  drillstring-washout:
    description: Mud jets through a crack or a tool joint, and cuts on until the string parts.
    synonyms: [hole in pipe, washed out pipe]
    severity: 0.5
    subclass-of: drillstring-failure
    causes: {low-pump-pressure: 0.95, weak-mwd-signal: 0.6, low-rop: 0.4}
  bit-balling:
    description: Sticky clay packs between the cutters.
    synonyms: [balled bit]
    severity: 0.2
    subclass-of: [drillstring-failure, hole-cleaning-problem]
    causes: {low-rop: 0.95, high-pump-pressure: 0.6, sticky-cuttings: 0.6}

  # Hidden states: pressure
  high-annular-friction:
    description: Much pressure is lost in driving mud up the annulus.
    causes: {high-ecd: 0.7, high-pump-pressure: 0.6}
  high-ecd:
    description: The equivalent circulating density, mud weight plus friction, is high.
    synonyms: [high equivalent circulating density]
    causes: {fracture-pressure-exceeded: 0.5}
  surge-pressure:
    description: A pressure pulse from running pipe in, or from breaking gelled mud.
    causes: {fracture-pressure-exceeded: 0.5}
  swab-pressure:
    description: The fall in pressure below a string that is being pulled.
    causes: {swabbed-kick: 0.5, insufficient-wall-support: 0.15}
  low-fracture-gradient:
    description: The rock splits at a low pressure. Depletion lowers the horizontal stress.
    synonyms: [weak formation]
    causes: {narrow-pressure-window: 0.7}
  narrow-pressure-window:
    description: Little room is left between the mud's pressure and the fracture pressure.
    causes: {fracture-pressure-exceeded: 0.45}
  fracture-pressure-exceeded: {causes: {induced-fracture-lc: 0.9}}
  high-overbalance:
    description: The mud's pressure is far above the pore pressure.
    excludes: underbalance
    causes: {pipe-embedded-in-cake: 0.2, permeable-formation-lc: 0.1, low-rop: 0.3}
  overpressured-formation:
    description: The pore pressure is above that of a column of brine.
    synonyms: [abnormal pore pressure]
    causes: {underbalance: 0.7, drilling-break: 0.6, insufficient-wall-support: 0.2}
  underbalance:
    description: The mud's pressure is below the pore pressure.
    causes: {underbalanced-kick: 0.7, connection-gas: 0.7}
  formation-fluid-influx:
    synonyms: [influx]
    causes:
      pit-gain: 0.9
      increased-return-flow: 0.85
      low-pump-pressure: 0.25
      chloride-increase: 0.2
  mud-flow-into-formation:
    causes: {pit-loss: 0.95, reduced-return-flow: 0.9}

  # Hidden states: mud and cuttings
  gelled-mud:
    description: Mud at rest has built a gel that takes pressure to break.
    causes: {pressure-peak-on-pump-start: 0.8, surge-pressure: 0.5}
  barite-sag:
    description: Weighting material settles, so that the column is light above and heavy below.
    causes: {underbalance: 0.2, high-ecd: 0.3}
  thick-filter-cake:
    synonyms: [thick mud cake]
    causes: {pipe-embedded-in-cake: 0.45, tight-spot: 0.3}
  pipe-embedded-in-cake: {causes: {differential-sticking: 0.7, high-torque: 0.3}}
  low-annular-velocity: {causes: {poor-hole-cleaning: 0.6}}
  poor-hole-cleaning:
    description: Cuttings are made faster than the mud carries them out.
    causes: {cuttings-bed: 0.7, few-cuttings: 0.7, high-ecd: 0.2, hole-fill-on-bottom: 0.3}
  cuttings-bed:
    description: Cuttings lie on the low side of an inclined hole.
    causes: {cuttings-pack-off: 0.45, annular-restriction: 0.5, high-torque: 0.5}
  annular-restriction:
    description: Something narrows the way up for the mud.
    causes: {high-annular-friction: 0.7, tight-spot: 0.7, high-pump-pressure: 0.6}

  # Hidden states: rock and string
  open-natural-fractures: {causes: {natural-fracture-lc: 0.8}}
  open-cavities: {causes: {cavernous-formation-lc: 0.9, drilling-break: 0.6}}
  wide-pore-throats: {causes: {permeable-formation-lc: 0.7, thick-filter-cake: 0.3}}
  shale-hydration:
    description: Clay minerals draw water from the mud.
    causes: {swelling-shale: 0.5, bit-balling: 0.35, high-yield-point: 0.4}
  insufficient-wall-support: {causes: {wellbore-collapse: 0.7}}
  cavings-in-annulus:
    causes: {splintery-cavings: 0.9, erratic-torque: 0.5, tight-spot: 0.5, high-pump-pressure: 0.5}
  undergauge-hole:
    description: The hole is narrower than the bit that drilled it.
    causes: {tight-spot: 0.9, overpull: 0.7, high-torque: 0.6}
  groove-in-dogleg: {causes: {key-seating: 0.7}}
  drillpipe-fatigue: {causes: {drillstring-washout: 0.7}}

  # The well and the operation
  drilling-ahead: {causes: {circulating: 1}}
  reaming: {causes: {circulating: 1}}
  tripping-in: {synonyms: [running in hole, rih], causes: {surge-pressure: 0.15}}
  tripping-out: {synonyms: [pulling out of hole], causes: {swab-pressure: 0.2}}
  has-depth-of-occurrence: {description: Measured depth., synonyms: [depth]}
  very-great-depth: {causes: {overpressured-formation: 0.2, high-annular-friction: 0.15}}
  great-depth: {causes: {overpressured-formation: 0.1}}
  shallow-depth: {causes: {low-fracture-gradient: 0.15}}
  just-below-casing-shoe: {causes: {low-fracture-gradient: 0.15}}
  lithology: {tested-by: cuttings-description}
  shale: {has-subclass: [reactive-shale, brittle-shale]}
  carbonate: {has-subclass: [fractured-limestone, karstified-carbonate]}
  reactive-shale: {synonyms: [gumbo], causes: {shale-hydration: 0.7}}
  brittle-shale: {causes: {insufficient-wall-support: 0.5}}
  permeable-sandstone: {causes: {wide-pore-throats: 0.5, thick-filter-cake: 0.35}}
  fractured-limestone: {causes: {open-natural-fractures: 0.6}}
  karstified-carbonate:
    synonyms: [karst, vuggy limestone]
    causes: {open-cavities: 0.5, open-natural-fractures: 0.15}
  rock-salt: {synonyms: [halite], causes: {salt-creep: 0.4, chloride-increase: 0.7}}
  inclination: {tested-by: directional-survey}
  medium-inclination: {causes: {cuttings-bed: 0.2, barite-sag: 0.1}}
  high-inclination: {causes: {cuttings-bed: 0.25}}
  dogleg-severity:
    description: Change of direction in degrees per 100 m; 10 is 3 degrees per 30 m.
    tested-by: directional-survey
  severe-dogleg:
    similar-to: very-severe-dogleg
    causes: {groove-in-dogleg: 0.3, drillpipe-fatigue: 0.2, high-torque: 0.3}
  very-severe-dogleg: {causes: {groove-in-dogleg: 0.5, drillpipe-fatigue: 0.35, high-torque: 0.5}}
  annular-hydraulic-diameter:
    description: The hole's diameter less the string's.
    tested-by: well-plan-review
  very-small-annular-hydraulic-diameter: {causes: {high-annular-friction: 0.7, swab-pressure: 0.3}}
  small-annular-hydraulic-diameter-2-4in:
    synonyms: [small-annular-hydraulic-diameter]
    causes: {high-annular-friction: 0.4, swab-pressure: 0.15}
  large-annular-hydraulic-diameter: {causes: {low-annular-velocity: 0.5}}
  reservoir-depletion:
    description: How far production has lowered the pore pressure, as a mud density.
    tested-by: formation-pressure-test
  depleted-reservoir: {causes: {low-fracture-gradient: 0.3, high-overbalance: 0.5}}
  very-depleted-reservoir->0.3kg/l:
    synonyms: [very-depleted-reservoir]
    causes: {low-fracture-gradient: 0.7, high-overbalance: 0.85}
  leak-off-margin:
    description: The leak-off pressure, as a density, less the mud weight.
    tested-by: leak-off-test
  very-small-leak-off-margin: {causes: {narrow-pressure-window: 0.95}}
  small-leak-off/mw-margin-0.021-0.050kg/l:
    synonyms: [small-leak-off-margin, small-leak-off/mw-margin]
    causes: {narrow-pressure-window: 0.7}
  pump-rate: {tested-by: rig-sensor-reading}
  low-pump-rate: {synonyms: [low flow rate], causes: {low-annular-velocity: 0.8}}
  high-pump-rate: {synonyms: [high flow rate], causes: {high-annular-friction: 0.6}}
  running-in-speed: {tested-by: rig-sensor-reading}
  low-running-in-speed-<2m/s: {synonyms: [low-running-in-speed]}
  high-running-in-speed: {causes: {surge-pressure: 0.6}}
  very-high-running-in-speed: {causes: {surge-pressure: 0.9}}
  pulling-speed: {tested-by: rig-sensor-reading}
  high-pulling-speed: {causes: {swab-pressure: 0.8}}
  stands-still-time: {description: How long the string and the mud have been at rest.}
  long-stands-still-time: {causes: {gelled-mud: 0.35, pipe-embedded-in-cake: 0.2}}
  very-long-stands-still-time->2h:
    synonyms: [very-long-stands-still-time]
    causes: {gelled-mud: 0.75, pipe-embedded-in-cake: 0.35, barite-sag: 0.2}

  # The mud
  water-based-mud: {synonyms: [wbm]}
  oil-based-mud: {synonyms: [obm], causes: {barite-sag: 0.1}}
  mud-density: {synonyms: [mud weight], tested-by: mud-balance-test}
  low-mud-density:
    synonyms: [light mud]
    causes: {underbalance: 0.3, insufficient-wall-support: 0.3}
  high-mud-density-1.41-1.7kg/l:
    synonyms: [high-mud-density, heavy mud]
    causes: {high-ecd: 0.35, high-overbalance: 0.3, high-mud-solids-content->20%: 0.4}
  very-high-mud-density:
    causes: {high-ecd: 0.6, high-overbalance: 0.45, high-mud-solids-content->20%: 0.95}
  viscosity: {description: Plastic viscosity., tested-by: viscometer-test}
  low-viscosity: {synonyms: [thin mud], causes: {poor-hole-cleaning: 0.2}}
  high-viscosity-30-40cp:
    synonyms: [high-viscosity, thick mud]
    causes: {high-annular-friction: 0.4, swab-pressure: 0.15}
  very-high-viscosity: {causes: {high-annular-friction: 0.7, swab-pressure: 0.3}}
  yield-point: {description: In lbf per 100 square feet., tested-by: viscometer-test}
  low-yield-point: {causes: {poor-hole-cleaning: 0.45, barite-sag: 0.25}}
  normal-yield-point-10-30-lb/100ft2: {synonyms: [normal-yield-point]}
  high-yield-point: {causes: {gelled-mud: 0.4, high-annular-friction: 0.35}}
  mud-solids-content: {description: By volume., tested-by: retort-test}
  high-mud-solids-content->20%:
    synonyms: [high-mud-solids-content]
    causes: {high-viscosity-30-40cp: 0.6, very-high-viscosity: 0.2, thick-filter-cake: 0.25}
  filtrate-volume:
    description: Filtrate collected in 30 minutes.
    synonyms: [api fluid loss]
    tested-by: filter-press-test
  high-filtrate-volume: {causes: {thick-filter-cake: 0.45}}
  very-high-filtrate-volume: {causes: {thick-filter-cake: 0.8}}

  # What the rig sees
  pump-pressure:
    description: Standpipe pressure, against what is usual at this pump rate.
    tested-by: rig-sensor-reading
  high-pump-pressure: {synonyms: [high standpipe pressure, pressure spike]}
  low-pump-pressure: {synonyms: [low standpipe pressure, pressure drop]}
  torque: {tested-by: rig-sensor-reading}
  abnormal-torque: {has-subclass: [high-torque, erratic-torque]}
  rate-of-penetration: {synonyms: [rop], tested-by: rig-sensor-reading}
  low-rop: {synonyms: [slow drilling]}
  drilling-break: {description: A sudden rise in the rate of penetration.}
  return-flow: {tested-by: rig-sensor-reading}
  pit-volume: {tested-by: rig-sensor-reading}
  gas-reading: {tested-by: mud-gas-logging}
  shaker-returns: {tested-by: cuttings-description}
  string-movement: {tested-by: pick-up-and-slack-off-test}
  restricted-string-movement: {has-subclass: [string-free-downward-only, string-immobile]}
  well-when-static: {tested-by: flow-check}
  shut-in-drillpipe-pressure:
    description: Read with the bit on bottom. Zero means that the mud balances the formation.
    synonyms: [sidpp]
    tested-by: shut-in-pressure-reading
  tight-spot: {synonyms: [tight hole], tested-by: pick-up-and-slack-off-test}
  overpull: {synonyms: [high drag], tested-by: pick-up-and-slack-off-test}
  improper-hole-fill-up:
    description: The hole takes less mud than the volume of the steel pulled out.
    tested-by: trip-tank-check
  chloride-increase: {tested-by: chloride-titration}
  string-vibration: {causes: {drillpipe-fatigue: 0.4, erratic-torque: 0.5}}
  initial-loss: {tested-by: rig-sensor-reading}
  severe-initial-loss: {has-subclass: [partial-initial-loss, complete-initial-loss]}
  seepage-initial-loss: {synonyms: [seepage]}
  partial-initial-loss: {synonyms: [partial returns]}
  complete-initial-loss:
    synonyms: [total losses, no returns]
    causes: {large-final-pit-volume-loss->100m3: 0.8, long-lc-repair-time->15h: 0.75}
  loss-when-pump-off: {tested-by: flow-check}
  continuing-loss-when-pump-off: {synonyms: [static losses], causes: {mud-level-falls: 0.9}}
  decreasing-loss-when-pump-off: {synonyms: [dynamic losses]}
  large-final-pit-volume-loss->100m3: {synonyms: [large-final-pit-volume-loss]}
  long-lc-repair-time->15h: {synonyms: [long-lc-repair-time]}

  # Tests
  test-procedure: {}
  mud-test: {subclass-of: test-procedure}
  mud-balance-test: {subclass-of: mud-test}
  viscometer-test: {subclass-of: mud-test}
  retort-test: {subclass-of: mud-test}
  filter-press-test: {subclass-of: mud-test}
  chloride-titration: {subclass-of: mud-test}
  rig-sensor-reading: {subclass-of: test-procedure}
  well-plan-review: {subclass-of: test-procedure}
  cuttings-description: {subclass-of: test-procedure}
  mud-gas-logging: {subclass-of: test-procedure}
  directional-survey: {subclass-of: test-procedure}
  formation-pressure-test: {subclass-of: test-procedure}
  leak-off-test: {subclass-of: test-procedure}
  pick-up-and-slack-off-test: {subclass-of: test-procedure}
  flow-check: {description: Stop the pumps and watch the annulus., subclass-of: test-procedure}
  trip-tank-check: {subclass-of: test-procedure}
  shut-in-pressure-reading: {subclass-of: test-procedure}

  # Repair steps: well control
  stopped-pumps: {treats: [underbalanced-kick, induced-fracture-lc]}
  flow-checked: {treats: [underbalanced-kick, swabbed-kick]}
  shut-in-well: {treats: [underbalanced-kick, swabbed-kick]}
  stripped-to-bottom: {treats: swabbed-kick}
  circulated-out-influx: {treats: [underbalanced-kick, swabbed-kick]}
  filled-annulus: {treats: [mud-level-falls, complete-initial-loss]}

  # Repair steps: losses
  pooh-to-casing-shoe:
    description: Pulled out of the open hole, to where the string cannot stick.
    treats: [induced-fracture-lc, cavernous-formation-lc]
    aggravates: swabbed-kick
  waited-<1h:
    description: Left the well at rest, for the fracture to close.
    treats: induced-fracture-lc
    aggravates: [differential-sticking, salt-creep, cuttings-pack-off]
  reduced-pump-rate:
    treats: [high-annular-friction, natural-fracture-lc]
    aggravates: [bit-balling, wellbore-collapse]
  increased-pump-rate-stepwise: {treats: [gelled-mud, induced-fracture-lc, cuttings-pack-off]}
  lost-circulation-again: {description: The result of the step before it.}
  lcm-treatment:
    description: Lost circulation material bridges the openings that take the mud.
    has-subclass: [added-fine-lcm, pumped-coarse-lcm-pill, pumped-numerous-lcm-pills]
  added-fine-lcm: {treats: permeable-formation-lc}
  pumped-coarse-lcm-pill: {treats: natural-fracture-lc}
  pumped-numerous-lcm-pills: {treats: complete-initial-loss}
  no-return-obtained: {description: The result of the step before it.}
  set-and-squeezed-balanced-cement-plug: {treats: large-final-pit-volume-loss->100m3}
  drilled-with-mud-cap: {treats: cavernous-formation-lc}
  added-wellbore-strengthening-material: {treats: low-fracture-gradient}

  # Repair steps: the string
  bled-off-pressure: {treats: cuttings-pack-off}
  spotted-pipe-release-pill: {treats: differential-sticking}
  spotted-fresh-water-pill: {treats: salt-creep, aggravates: swelling-shale}
  jarred-down: {treats: [differential-sticking, key-seating, cuttings-pack-off]}
  jarred-up: {aggravates: [key-seating, cuttings-pack-off, drillstring-washout]}
  reamed-tight-interval: {treats: [undergauge-hole, annular-restriction]}
  ran-key-seat-wiper: {treats: groove-in-dogleg}
  checked-surface-lines: {treats: drillstring-washout}
  replaced-washed-out-joint: {treats: drillstring-washout}
  changed-rotary-speed: {treats: [string-vibration, bit-balling]}
  reduced-tripping-speed: {treats: [surge-pressure, swab-pressure]}
  kept-string-moving: {treats: pipe-embedded-in-cake}

  # Repair steps: mud and hole cleaning
  pumped-detergent-pill: {treats: bit-balling}
  pumped-high-viscosity-sweep:
    treats: [poor-hole-cleaning, cavings-in-annulus]
    aggravates: induced-fracture-lc
  circulated-hole-clean:
    treats: [cuttings-bed, cavings-in-annulus, barite-sag]
    aggravates: drillstring-washout
  increased-mud-weight:
    treats: [underbalance, insufficient-wall-support, wellbore-collapse, salt-creep]
    aggravates:
      - induced-fracture-lc
      - natural-fracture-lc
      - permeable-formation-lc
      - cavernous-formation-lc
      - differential-sticking
  reduced-mud-weight:
    treats: [high-ecd, high-overbalance]
    aggravates: [underbalanced-kick, swabbed-kick, wellbore-collapse, salt-creep]
  diluted-mud: {treats: [high-viscosity-30-40cp, very-high-viscosity]}
  ran-centrifuges: {treats: high-mud-solids-content->20%}
  added-thinner: {treats: high-yield-point, aggravates: cuttings-pack-off}
  added-viscosifier: {treats: [low-yield-point, low-viscosity], aggravates: induced-fracture-lc}
  added-shale-inhibitor: {treats: [shale-hydration, swelling-shale]}
  added-fluid-loss-additive: {treats: thick-filter-cake}
