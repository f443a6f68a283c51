# Written by scripts/simulate_drilling.py. Every case but case-16 is simulated.
case-1:
  has-task: solve-lc-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 2990
  has-well-section-position: in-overburden-section
  lithology: fractured-limestone
  inclination: 38.7
  dogleg-severity: 4.79
  annular-hydraulic-diameter: 3.05
  reservoir-depletion: n/a
  leak-off-margin: 0.15
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 1.38
  mud-density: 1.29
  viscosity: 23.1
  mud-solids-content: 18.7
  filtrate-volume: 5.29
  pump-pressure: low-pump-pressure
  torque: normal-torque
  rate-of-penetration: normal-rop
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  initial-loss: partial-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 15.5
  lc-repair-time: 6.96
  has-events: ['0: partial-initial-loss', '1: continuing-loss-when-pump-off', '3: reduced-return-flow', '4: pit-loss', '14: mud-level-falls']
  has-failure: natural-fracture-lc
  has-repair-activity: [stopped-pumps, filled-annulus, reduced-pump-rate, pumped-coarse-lcm-pill]
  has-outcome: success
case-2:
  has-task: solve-lc-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 2740
  has-well-section-position: in-overburden-section
  lithology: permeable-sandstone
  dogleg-severity: 6.45
  annular-hydraulic-diameter: 5.14
  reservoir-depletion: n/a
  pump-rate: normal-pump-rate
  running-in-speed: 2.46
  pulling-speed: n/a
  stands-still-time: 0.145
  mud-type: water-based-mud
  mud-density: 1.27
  viscosity: 18.8
  yield-point: 27.2
  mud-solids-content: 14.2
  filtrate-volume: 5.07
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 14.4
  lc-repair-time: 2
  has-events: ['0: continuing-loss-when-pump-off', '1: mud-level-falls', '1: reduced-return-flow', '9: pit-loss']
  has-failure: permeable-formation-lc
  has-repair-activity: [filled-annulus, added-fine-lcm]
  has-outcome: success
case-3:
  has-task: solve-lc-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 1370
  lithology: permeable-sandstone
  dogleg-severity: 14.9
  annular-hydraulic-diameter: 4.04
  reservoir-depletion: 0.0824
  leak-off-margin: 0.249
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.211
  mud-density: 1.33
  viscosity: 16.3
  yield-point: 18.5
  mud-solids-content: 16.5
  filtrate-volume: 8.03
  torque: normal-torque
  rate-of-penetration: drilling-break
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [bit-drop]
  initial-loss: complete-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 126
  lc-repair-time: 16.1
  has-events: ['0: drilling-break', '0: pit-loss', '3: bit-drop', '5: continuing-loss-when-pump-off', '7: complete-initial-loss']
  has-failure: cavernous-formation-lc
  has-repair-activity: [pooh-to-casing-shoe, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug, drilled-with-mud-cap, increased-mud-weight]
  has-outcome: failure
  status: failed
case-4:
  has-task: solve-stuck-pipe-problem
  has-activity: [drilling-ahead]
  has-well-section-position: in-reservoir-section
  lithology: rock-salt
  dogleg-severity: 5.13
  annular-hydraulic-diameter: 6.5
  reservoir-depletion: 0.0696
  leak-off-margin: 0.138
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 2.49
  mud-type: oil-based-mud
  mud-density: 1.4
  mud-solids-content: 11.7
  filtrate-volume: 7.9
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: string-immobile
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull, pressure-peak-on-pump-start]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: pressure-peak-on-pump-start', '1: overpull', '6: string-immobile']
  has-failure: differential-sticking
  has-repair-activity: [spotted-pipe-release-pill, jarred-down, kept-string-moving]
  has-outcome: success
case-5:
  has-task: solve-stuck-pipe-problem
  has-depth-of-occurrence: 1120
  lithology: karstified-carbonate
  inclination: 70.9
  dogleg-severity: 20.4
  annular-hydraulic-diameter: 4.43
  reservoir-depletion: 0.359
  leak-off-margin: 0.107
  running-in-speed: n/a
  stands-still-time: 1.88
  mud-type: water-based-mud
  mud-density: 1.11
  viscosity: 21.7
  yield-point: 12.1
  mud-solids-content: 10.8
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, overpull, pressure-peak-on-pump-start]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: tight-spot', '2: overpull']
  has-failure: key-seating
  has-repair-activity: [jarred-down, ran-key-seat-wiper]
  has-outcome: success
case-6:
  has-task: solve-stuck-pipe-problem
  lithology: rock-salt
  inclination: 75.7
  annular-hydraulic-diameter: 2.02
  reservoir-depletion: n/a
  leak-off-margin: 0.243
  pump-rate: normal-pump-rate
  running-in-speed: 1.86
  pulling-speed: n/a
  stands-still-time: 0.409
  mud-type: oil-based-mud
  mud-density: 1.23
  viscosity: 26.5
  yield-point: 19.7
  mud-solids-content: 11
  filtrate-volume: 6.71
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, chloride-increase]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: tight-spot']
  has-failure: cuttings-pack-off
  has-repair-activity: [bled-off-pressure, jarred-down, increased-pump-rate-stepwise, circulated-hole-clean]
  has-outcome: success
case-7:
  has-task: solve-well-control-problem
  has-depth-of-occurrence: 828
  has-well-section-position: in-overburden-section
  lithology: karstified-carbonate
  inclination: 72.4
  dogleg-severity: 5.99
  annular-hydraulic-diameter: 6.27
  reservoir-depletion: n/a
  pump-rate: normal-pump-rate
  running-in-speed: 2.12
  pulling-speed: n/a
  mud-type: oil-based-mud
  mud-density: 1.25
  yield-point: 10.7
  filtrate-volume: 4.59
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: increased-return-flow
  pit-volume: pit-gain
  gas-reading: connection-gas
  shaker-returns: normal-cuttings
  well-when-static: well-flows-with-pumps-off
  shut-in-drillpipe-pressure: positive-shut-in-drillpipe-pressure
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: connection-gas', '13: positive-shut-in-drillpipe-pressure', '16: well-flows-with-pumps-off', '23: pit-gain', '25: increased-return-flow']
  has-failure: underbalanced-kick
  has-repair-activity: [stopped-pumps, flow-checked, shut-in-well, stripped-to-bottom, circulated-out-influx, circulated-hole-clean, increased-mud-weight]
  has-outcome: success
case-8:
  has-task: solve-well-control-problem
  has-depth-of-occurrence: 5260
  has-well-section-position: just-below-casing-shoe
  lithology: karstified-carbonate
  dogleg-severity: 8.4
  annular-hydraulic-diameter: 7.46
  reservoir-depletion: n/a
  leak-off-margin: 0.193
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: high-pulling-speed
  stands-still-time: 0.212
  mud-type: oil-based-mud
  mud-density: 1.34
  viscosity: 19.7
  yield-point: 29.4
  filtrate-volume: 7.88
  pump-pressure: low-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: increased-return-flow
  pit-volume: pit-gain
  gas-reading: trip-gas
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: zero-shut-in-drillpipe-pressure
  has-observable-parameter: [improper-hole-fill-up, weak-mwd-signal]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: improper-hole-fill-up', '3: trip-gas', '10: zero-shut-in-drillpipe-pressure', '15: low-pump-pressure', '16: pit-gain', '22: increased-return-flow']
  has-failure: swabbed-kick
  has-repair-activity: [flow-checked, stripped-to-bottom, circulated-out-influx, reduced-tripping-speed]
  has-outcome: failure
  status: failed
  relevance:
    improper-hole-fill-up: [strongly-indicative, characteristic]
    trip-gas: [strongly-indicative, informative]
    zero-shut-in-drillpipe-pressure: [strongly-indicative, characteristic]
case-9:
  has-task: solve-instability-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 5620
  has-well-section-position: in-reservoir-section
  inclination: 74.5
  dogleg-severity: 8.85
  annular-hydraulic-diameter: 9.06
  reservoir-depletion: 0.0906
  leak-off-margin: 0.152
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.273
  mud-solids-content: 15.3
  filtrate-volume: 7.01
  pump-pressure: high-pump-pressure
  torque: high-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: sticky-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull, hole-fill-on-bottom]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-pump-pressure', '10: sticky-cuttings', '12: high-torque', '13: overpull']
  has-failure: swelling-shale
  has-repair-activity: [spotted-fresh-water-pill, added-shale-inhibitor, reamed-tight-interval]
  has-outcome: failure
  status: failed
case-10:
  has-task: solve-instability-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 2840
  inclination: 16.3
  dogleg-severity: 6.29
  annular-hydraulic-diameter: 4.29
  reservoir-depletion: n/a
  leak-off-margin: 0.139
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.45
  mud-type: water-based-mud
  mud-density: 1.34
  viscosity: 27.1
  yield-point: 25.5
  mud-solids-content: 16.5
  pump-pressure: high-pump-pressure
  torque: normal-torque
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-pump-pressure', '7: tight-spot']
  has-failure: wellbore-collapse
  has-repair-activity: [pumped-high-viscosity-sweep, increased-mud-weight]
  has-outcome: success
case-11:
  has-task: solve-instability-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 2090
  has-well-section-position: just-below-casing-shoe
  lithology: rock-salt
  inclination: 42
  annular-hydraulic-diameter: 6.09
  reservoir-depletion: n/a
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.182
  mud-type: water-based-mud
  mud-density: 1.21
  viscosity: 16.5
  mud-solids-content: 18.5
  filtrate-volume: 7.96
  pump-pressure: high-pump-pressure
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull, chloride-increase]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: chloride-increase', '29: overpull']
  has-failure: salt-creep
  has-repair-activity: [spotted-fresh-water-pill, reamed-tight-interval]
  has-outcome: failure
  status: failed
case-12:
  has-task: solve-drillstring-problem
  has-activity: [drilling-ahead]
  has-depth-of-occurrence: 3500
  has-well-section-position: just-below-casing-shoe
  lithology: reactive-shale
  inclination: 71
  dogleg-severity: 2.87
  annular-hydraulic-diameter: 3.23
  reservoir-depletion: n/a
  leak-off-margin: 0.0162
  pump-rate: low-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.453
  mud-type: oil-based-mud
  viscosity: 26.2
  yield-point: 19.7
  mud-solids-content: 6.78
  pump-pressure: low-pump-pressure
  torque: normal-torque
  rate-of-penetration: normal-rop
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: n/a
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: low-pump-pressure']
  has-failure: drillstring-washout
  has-repair-activity: [checked-surface-lines, replaced-washed-out-joint]
  has-outcome: success
case-13:
  has-task: solve-drillstring-problem
  has-activity: [circulating]
  has-well-section-position: in-reservoir-section
  lithology: reactive-shale
  dogleg-severity: 7.27
  annular-hydraulic-diameter: 5.37
  leak-off-margin: 0.0205
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  mud-type: water-based-mud
  mud-density: 1.57
  viscosity: 28
  yield-point: 21.8
  mud-solids-content: 19
  pump-pressure: normal-pump-pressure
  rate-of-penetration: low-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: low-rop']
  has-failure: bit-balling
  has-repair-activity: [reduced-pump-rate, pumped-detergent-pill, added-shale-inhibitor, changed-rotary-speed]
  has-outcome: failure
  status: failed
case-14:
  has-task: solve-lc-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 3260
  has-well-section-position: just-below-casing-shoe
  lithology: permeable-sandstone
  inclination: 77.4
  dogleg-severity: 6.26
  reservoir-depletion: n/a
  leak-off-margin: 0.0923
  pump-rate: normal-pump-rate
  pulling-speed: n/a
  stands-still-time: 0.437
  viscosity: 28.1
  yield-point: 28
  mud-solids-content: 13.2
  filtrate-volume: 4.71
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: n/a
  loss-when-pump-off: decreasing-loss-when-pump-off
  final-pit-volume-loss: 28.1
  lc-repair-time: 5.56
  has-events: ['0: decreasing-loss-when-pump-off', '4: pit-loss', '11: reduced-return-flow']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, pooh-to-casing-shoe, waited-<1h, reduced-tripping-speed]
  has-outcome: failure
  status: failed
  relevance:
    decreasing-loss-when-pump-off: [strongly-indicative, characteristic]
    medium-final-pit-volume-loss: [indicative, informative]
    medium-lc-repair-time: [indicative, informative]
case-15:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 1080
  has-well-section-position: in-overburden-section
  lithology: fractured-limestone
  dogleg-severity: 5.07
  annular-hydraulic-diameter: 4.77
  reservoir-depletion: n/a
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  mud-type: water-based-mud
  mud-density: 1.7
  viscosity: 37
  yield-point: 22.9
  mud-solids-content: 21.8
  filtrate-volume: 7.46
  rate-of-penetration: normal-rop
  return-flow: reduced-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [string-vibration]
  initial-loss: seepage-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 66.1
  lc-repair-time: 4.46
  has-events: ['0: continuing-loss-when-pump-off', '0: reduced-return-flow', '13: mud-level-falls']
  has-failure: natural-fracture-lc
  has-repair-activity: [filled-annulus, reduced-pump-rate, increased-pump-rate-stepwise, pumped-coarse-lcm-pill]
  has-outcome: success
case-16:
  has-task: solve-lc-problem
  has-activity: [tripping-in, circulating]
  has-depth-of-occurrence: 5318
  has-well-section-position: in-reservoir-section
  annular-hydraulic-diameter: small-annular-hydraulic-diameter-2-4in
  reservoir-depletion: very-depleted-reservoir->0.3kg/l
  leak-off-margin: small-leak-off/mw-margin-0.021-0.050kg/l
  pump-rate: low-pump-rate
  running-in-speed: low-running-in-speed-<2m/s
  stands-still-time: very-long-stands-still-time->2h
  mud-density: high-mud-density-1.41-1.7kg/l
  viscosity: high-viscosity-30-40cp
  yield-point: normal-yield-point-10-30-lb/100ft2
  mud-solids-content: high-mud-solids-content->20%
  pump-pressure: high-pump-pressure
  has-observable-parameter: [tight-spot]
  initial-loss: complete-initial-loss
  loss-when-pump-off: decreasing-loss-when-pump-off
  final-pit-volume-loss: large-final-pit-volume-loss->100m3
  lc-repair-time: long-lc-repair-time->15h
  has-failure: induced-fracture-lc
  has-repair-activity: [pooh-to-casing-shoe, waited-<1h, increased-pump-rate-stepwise, lost-circulation-again, pumped-numerous-lcm-pills, no-return-obtained, set-and-squeezed-balanced-cement-plug]
case-17:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-well-section-position: in-reservoir-section
  lithology: karstified-carbonate
  inclination: 49.3
  dogleg-severity: 10.2
  reservoir-depletion: 0.0938
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.436
  mud-type: water-based-mud
  viscosity: 18.5
  yield-point: 27.5
  mud-solids-content: 15.6
  filtrate-volume: 4.56
  torque: high-torque
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [bit-drop]
  initial-loss: complete-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 133
  lc-repair-time: 6.24
  has-events: ['0: bit-drop', '1: pit-loss', '6: complete-initial-loss', '8: reduced-return-flow', '9: continuing-loss-when-pump-off']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug]
  has-outcome: success
case-18:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 1300
  inclination: 22.5
  dogleg-severity: 6.13
  annular-hydraulic-diameter: 7.41
  reservoir-depletion: n/a
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.147
  mud-type: oil-based-mud
  viscosity: 24.4
  yield-point: 7.62
  mud-solids-content: 15.8
  filtrate-volume: 7.72
  pump-pressure: normal-pump-pressure
  rate-of-penetration: normal-rop
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: complete-initial-loss
  lc-repair-time: 16.2
  has-events: ['0: complete-initial-loss', '6: pit-loss']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, filled-annulus, pooh-to-casing-shoe, waited-<1h, increased-pump-rate-stepwise, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug]
  has-outcome: success
case-19:
  has-task: solve-lc-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 1310
  lithology: fractured-limestone
  inclination: 33.1
  dogleg-severity: 9.09
  annular-hydraulic-diameter: 7.4
  reservoir-depletion: 0.343
  leak-off-margin: 0.184
  running-in-speed: n/a
  pulling-speed: n/a
  mud-type: water-based-mud
  mud-density: 1.25
  viscosity: 20.3
  yield-point: 16.7
  mud-solids-content: 17.7
  filtrate-volume: 6.88
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  initial-loss: partial-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 44.9
  lc-repair-time: 9.33
  has-events: ['0: continuing-loss-when-pump-off', '3: pit-loss', '5: partial-initial-loss', '11: reduced-return-flow', '12: mud-level-falls']
  has-failure: natural-fracture-lc
  has-repair-activity: [filled-annulus, reduced-pump-rate, increased-pump-rate-stepwise, pumped-coarse-lcm-pill]
  has-outcome: success
case-20:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 5610
  has-well-section-position: just-below-casing-shoe
  lithology: permeable-sandstone
  dogleg-severity: 6.69
  annular-hydraulic-diameter: 5.18
  reservoir-depletion: n/a
  leak-off-margin: 0.0402
  pump-rate: low-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.321
  mud-density: 1.28
  viscosity: 18.9
  yield-point: 25.2
  mud-solids-content: 14.3
  filtrate-volume: 15.9
  pump-pressure: normal-pump-pressure
  torque: high-torque
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: few-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 9.7
  lc-repair-time: 2.09
  has-events: ['0: continuing-loss-when-pump-off', '6: reduced-return-flow', '10: pit-loss', '14: mud-level-falls']
  has-failure: permeable-formation-lc
  has-repair-activity: [filled-annulus, added-fine-lcm]
  has-outcome: success
case-21:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 5060
  has-well-section-position: in-reservoir-section
  lithology: karstified-carbonate
  inclination: 78.8
  dogleg-severity: 9.05
  annular-hydraulic-diameter: 1.14
  reservoir-depletion: 0.0882
  leak-off-margin: 0.102
  pump-rate: low-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 2.13
  mud-type: oil-based-mud
  mud-density: 1.37
  viscosity: 26.8
  yield-point: 25.7
  mud-solids-content: 19.9
  filtrate-volume: 18.1
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  return-flow: normal-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: few-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 105
  lc-repair-time: 16.2
  has-events: ['0: continuing-loss-when-pump-off', '8: pit-loss']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug, drilled-with-mud-cap]
  has-outcome: success
case-22:
  has-task: solve-stuck-pipe-problem
  has-activity: [drilling-ahead]
  has-depth-of-occurrence: 1610
  has-well-section-position: just-below-casing-shoe
  lithology: rock-salt
  dogleg-severity: 6.09
  annular-hydraulic-diameter: 1.45
  reservoir-depletion: n/a
  leak-off-margin: 0.161
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.372
  mud-type: oil-based-mud
  mud-density: 1.3
  viscosity: 9.64
  mud-solids-content: 17
  filtrate-volume: 17.8
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  string-movement: string-immobile
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: string-immobile', '2: overpull']
  has-failure: differential-sticking
  has-repair-activity: [spotted-pipe-release-pill, kept-string-moving]
  has-outcome: failure
  status: failed
case-23:
  has-task: solve-stuck-pipe-problem
  has-well-section-position: in-overburden-section
  inclination: 39.3
  dogleg-severity: 26.9
  annular-hydraulic-diameter: 7.27
  reservoir-depletion: n/a
  leak-off-margin: 0.0911
  running-in-speed: n/a
  mud-type: oil-based-mud
  mud-density: 1.26
  viscosity: 21.2
  yield-point: 14.8
  mud-solids-content: 6.04
  filtrate-volume: 7.64
  pump-pressure: normal-pump-pressure
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: string-free-downward-only
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: string-free-downward-only']
  has-failure: key-seating
  has-repair-activity: [bled-off-pressure, jarred-down]
  has-outcome: success
case-24:
  has-task: solve-stuck-pipe-problem
  has-activity: [drilling-ahead, circulating]
  has-well-section-position: in-overburden-section
  lithology: karstified-carbonate
  dogleg-severity: 9.5
  annular-hydraulic-diameter: 4.42
  reservoir-depletion: n/a
  leak-off-margin: 0.078
  pump-rate: low-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.194
  mud-density: 1.24
  viscosity: 33
  yield-point: 24.8
  mud-solids-content: 14.8
  filtrate-volume: 5.41
  return-flow: reduced-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: string-immobile
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: overpull', '1: reduced-return-flow', '9: string-immobile']
  has-failure: cuttings-pack-off
  has-repair-activity: [bled-off-pressure, jarred-down, increased-pump-rate-stepwise, circulated-hole-clean]
  has-outcome: success
case-25:
  has-task: solve-well-control-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 5430
  has-well-section-position: in-reservoir-section
  lithology: rock-salt
  inclination: 19.7
  dogleg-severity: 7.23
  annular-hydraulic-diameter: 3.32
  reservoir-depletion: 0.0849
  leak-off-margin: 0.166
  pump-rate: low-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.302
  mud-type: water-based-mud
  mud-density: 1.22
  viscosity: 28
  yield-point: 20.6
  filtrate-volume: 4.67
  pump-pressure: normal-pump-pressure
  rate-of-penetration: normal-rop
  return-flow: increased-return-flow
  pit-volume: pit-gain
  gas-reading: connection-gas
  shaker-returns: few-cuttings
  string-movement: normal-string-movement
  well-when-static: well-flows-with-pumps-off
  shut-in-drillpipe-pressure: positive-shut-in-drillpipe-pressure
  has-observable-parameter: [hole-fill-on-bottom, chloride-increase]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: connection-gas', '4: positive-shut-in-drillpipe-pressure', '13: well-flows-with-pumps-off', '14: pit-gain', '18: increased-return-flow', '20: chloride-increase']
  has-failure: underbalanced-kick
  has-repair-activity: [stopped-pumps, flow-checked, shut-in-well, circulated-out-influx, increased-mud-weight]
  has-outcome: success
case-26:
  has-task: solve-well-control-problem
  has-depth-of-occurrence: 5010
  lithology: karstified-carbonate
  dogleg-severity: 8.09
  annular-hydraulic-diameter: 8.11
  reservoir-depletion: n/a
  leak-off-margin: 0.13
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.2
  mud-density: 1.31
  viscosity: 22.4
  yield-point: 20.3
  mud-solids-content: 19.9
  filtrate-volume: 7.74
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  well-when-static: well-flows-with-pumps-off
  has-observable-parameter: [improper-hole-fill-up]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: improper-hole-fill-up', '4: well-flows-with-pumps-off']
  has-failure: swabbed-kick
  has-repair-activity: [stopped-pumps, flow-checked, shut-in-well, stripped-to-bottom, circulated-out-influx, reduced-tripping-speed]
  has-outcome: success
case-27:
  has-task: solve-instability-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 926
  has-well-section-position: in-overburden-section
  lithology: reactive-shale
  inclination: 45.7
  dogleg-severity: 9.7
  annular-hydraulic-diameter: 4.37
  reservoir-depletion: n/a
  leak-off-margin: 0.0636
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.149
  mud-type: water-based-mud
  yield-point: 28.2
  filtrate-volume: 6.59
  torque: normal-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: sticky-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: sticky-cuttings', '15: tight-spot']
  has-failure: swelling-shale
  has-repair-activity: [added-shale-inhibitor, reamed-tight-interval]
  has-outcome: success
case-28:
  has-task: solve-instability-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 4490
  has-well-section-position: just-below-casing-shoe
  lithology: fractured-limestone
  inclination: 17.6
  dogleg-severity: 4.6
  annular-hydraulic-diameter: 5.04
  reservoir-depletion: n/a
  leak-off-margin: 0.193
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.273
  mud-type: oil-based-mud
  mud-density: 1.3
  viscosity: 13.5
  yield-point: 11.9
  mud-solids-content: 12.5
  filtrate-volume: 7.86
  pump-pressure: normal-pump-pressure
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, hole-fill-on-bottom]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: tight-spot', '2: hole-fill-on-bottom']
  has-failure: wellbore-collapse
  has-repair-activity: [pumped-high-viscosity-sweep, circulated-hole-clean, increased-mud-weight]
  has-outcome: success
case-29:
  has-task: solve-instability-problem
  has-activity: [drilling-ahead, circulating]
  inclination: 51.6
  dogleg-severity: 5
  annular-hydraulic-diameter: 4.71
  reservoir-depletion: n/a
  leak-off-margin: 0.147
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.367
  mud-type: oil-based-mud
  mud-density: 1.75
  viscosity: 39.6
  yield-point: 13.9
  mud-solids-content: 23.1
  filtrate-volume: 7.61
  pump-pressure: normal-pump-pressure
  rate-of-penetration: normal-rop
  gas-reading: normal-gas-reading
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: overpull']
  has-failure: salt-creep
  has-repair-activity: [spotted-fresh-water-pill, increased-mud-weight, added-shale-inhibitor, reamed-tight-interval]
  has-outcome: success
case-30:
  has-task: solve-drillstring-problem
  has-activity: [drilling-ahead]
  has-depth-of-occurrence: 1870
  has-well-section-position: in-reservoir-section
  inclination: 65.5
  dogleg-severity: 16.8
  reservoir-depletion: 0.126
  leak-off-margin: 0.0364
  running-in-speed: n/a
  pulling-speed: n/a
  mud-type: oil-based-mud
  mud-density: 1.19
  viscosity: 21.3
  yield-point: 15.8
  mud-solids-content: 19
  torque: high-torque
  rate-of-penetration: low-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [hole-fill-on-bottom, bit-drop, string-vibration]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-torque', '29: low-rop']
  has-failure: drillstring-washout
  has-repair-activity: [checked-surface-lines, replaced-washed-out-joint, changed-rotary-speed]
  has-outcome: success
case-31:
  has-task: solve-drillstring-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 1120
  inclination: 73.1
  dogleg-severity: 9.58
  reservoir-depletion: 0.0619
  leak-off-margin: 0.0424
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.434
  mud-type: water-based-mud
  mud-density: 1.65
  viscosity: 31.3
  yield-point: 31.5
  mud-solids-content: 24.2
  filtrate-volume: 5.65
  pump-pressure: normal-pump-pressure
  torque: erratic-torque
  rate-of-penetration: low-rop
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: sticky-cuttings
  string-movement: normal-string-movement
  well-when-static: well-flows-with-pumps-off
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [string-vibration]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-yield-point', '1: sticky-cuttings', '11: low-rop']
  has-failure: bit-balling
  has-repair-activity: [checked-surface-lines, pumped-detergent-pill, added-shale-inhibitor, changed-rotary-speed]
  has-outcome: success
case-32:
  has-task: solve-lc-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 1520
  lithology: brittle-shale
  inclination: 80.3
  annular-hydraulic-diameter: 3.38
  reservoir-depletion: 0.0393
  leak-off-margin: 0.107
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.309
  mud-type: oil-based-mud
  mud-density: 1.51
  viscosity: 38.8
  yield-point: 23
  mud-solids-content: 24.3
  filtrate-volume: 7.15
  pump-pressure: high-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  loss-when-pump-off: decreasing-loss-when-pump-off
  final-pit-volume-loss: 110
  lc-repair-time: 18.5
  has-events: ['0: high-mud-solids-content->20%', '14: high-viscosity-30-40cp', '35: high-pump-pressure', '56: decreasing-loss-when-pump-off', '69: pit-loss']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, pooh-to-casing-shoe, waited-<1h, reduced-pump-rate, increased-pump-rate-stepwise, added-fine-lcm, reduced-mud-weight, diluted-mud, ran-centrifuges]
  has-outcome: success
case-33:
  has-task: solve-lc-problem
  has-activity: [reaming, circulating]
  has-depth-of-occurrence: 5470
  has-well-section-position: in-reservoir-section
  lithology: rock-salt
  inclination: 15.8
  annular-hydraulic-diameter: 7.98
  reservoir-depletion: 0.0296
  leak-off-margin: 0.16
  pump-rate: low-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.467
  mud-type: water-based-mud
  mud-density: 1.4
  viscosity: 12.1
  yield-point: 17.5
  mud-solids-content: 14.4
  filtrate-volume: 6.88
  pump-pressure: high-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [hole-fill-on-bottom, chloride-increase]
  final-pit-volume-loss: 97.6
  has-events: ['0: reduced-return-flow', '1: pit-loss']
  has-failure: natural-fracture-lc
  has-repair-activity: [reduced-pump-rate, pumped-coarse-lcm-pill]
  has-outcome: success
case-34:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-well-section-position: in-overburden-section
  lithology: fractured-limestone
  inclination: 62.8
  annular-hydraulic-diameter: 7.31
  reservoir-depletion: n/a
  leak-off-margin: 0.264
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 1.32
  mud-type: water-based-mud
  mud-density: 1.51
  viscosity: 42.1
  yield-point: 24.5
  mud-solids-content: 5.54
  filtrate-volume: 14.2
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: normal-rop
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 9.11
  has-events: ['0: continuing-loss-when-pump-off', '0: seepage-initial-loss', '4: mud-level-falls']
  has-failure: permeable-formation-lc
  has-repair-activity: [filled-annulus, added-fine-lcm]
  has-outcome: success
case-35:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 5330
  has-well-section-position: just-below-casing-shoe
  lithology: karstified-carbonate
  inclination: 22.7
  annular-hydraulic-diameter: 9.14
  reservoir-depletion: n/a
  leak-off-margin: 0.151
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.417
  mud-type: water-based-mud
  mud-density: 1.64
  viscosity: 16.8
  yield-point: 12.6
  filtrate-volume: 15.5
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: drilling-break
  pit-volume: pit-gain
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: zero-shut-in-drillpipe-pressure
  has-observable-parameter: [chloride-increase]
  initial-loss: complete-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 126
  lc-repair-time: 18.2
  has-events: ['0: drilling-break', '18: complete-initial-loss', '21: continuing-loss-when-pump-off']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug, drilled-with-mud-cap]
  has-outcome: success
case-36:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead]
  has-depth-of-occurrence: 1590
  has-well-section-position: in-reservoir-section
  lithology: fractured-limestone
  annular-hydraulic-diameter: 7.11
  leak-off-margin: 0.062
  pump-rate: high-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  mud-density: 1.39
  viscosity: 19.8
  yield-point: 3.65
  mud-solids-content: 13.7
  filtrate-volume: 4.55
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: few-cuttings
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [pressure-peak-on-pump-start]
  initial-loss: complete-initial-loss
  loss-when-pump-off: decreasing-loss-when-pump-off
  lc-repair-time: 13.2
  has-events: ['0: pressure-peak-on-pump-start', '12: few-cuttings', '32: complete-initial-loss', '41: decreasing-loss-when-pump-off', '46: reduced-return-flow', '52: pit-loss']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, filled-annulus, pooh-to-casing-shoe, waited-<1h, reduced-pump-rate, pumped-numerous-lcm-pills, circulated-hole-clean, reduced-mud-weight, reduced-tripping-speed]
  has-outcome: success
case-37:
  has-task: solve-lc-problem
  has-activity: [circulating]
  has-well-section-position: in-reservoir-section
  lithology: fractured-limestone
  inclination: 69.6
  dogleg-severity: 8.96
  annular-hydraulic-diameter: 5.55
  reservoir-depletion: 0.0914
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.262
  mud-type: water-based-mud
  mud-density: 1.23
  yield-point: 14.2
  mud-solids-content: 19.2
  filtrate-volume: 7.69
  pump-pressure: normal-pump-pressure
  torque: erratic-torque
  return-flow: reduced-return-flow
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: well-flows-with-pumps-off
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [string-vibration]
  initial-loss: complete-initial-loss
  final-pit-volume-loss: 113
  lc-repair-time: 18.1
  has-events: ['0: erratic-torque', '5: complete-initial-loss', '5: reduced-return-flow']
  has-failure: natural-fracture-lc
  has-repair-activity: [filled-annulus, reduced-pump-rate, pumped-coarse-lcm-pill, set-and-squeezed-balanced-cement-plug]
  has-outcome: failure
  status: failed
  relevance:
    complete-initial-loss: [indicative, informative]
    erratic-torque: [indicative, informative]
case-38:
  has-task: solve-lc-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 914
  lithology: permeable-sandstone
  annular-hydraulic-diameter: 7.89
  reservoir-depletion: n/a
  leak-off-margin: 0.172
  running-in-speed: 3.24
  pulling-speed: n/a
  mud-type: oil-based-mud
  mud-density: 1.7
  viscosity: 34.9
  yield-point: 29.6
  mud-solids-content: 21
  filtrate-volume: 5.85
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  gas-reading: normal-gas-reading
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 16.5
  lc-repair-time: 3.32
  has-events: ['0: high-mud-solids-content->20%', '5: high-viscosity-30-40cp', '15: continuing-loss-when-pump-off', '18: reduced-return-flow', '21: mud-level-falls']
  has-failure: permeable-formation-lc
  has-repair-activity: [filled-annulus, added-fine-lcm, reduced-mud-weight]
  has-outcome: success
case-39:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 1590
  has-well-section-position: in-reservoir-section
  lithology: karstified-carbonate
  inclination: 67.6
  dogleg-severity: 3.24
  annular-hydraulic-diameter: 5.5
  reservoir-depletion: 0.079
  leak-off-margin: 0.0981
  pump-rate: high-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.474
  viscosity: 26.3
  yield-point: 26.7
  mud-solids-content: 12.4
  filtrate-volume: 9.56
  pump-pressure: high-pump-pressure
  rate-of-penetration: normal-rop
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: n/a
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 121
  has-events: ['0: continuing-loss-when-pump-off', '8: pit-loss', '8: reduced-return-flow']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug, drilled-with-mud-cap]
  has-outcome: success
case-40:
  has-task: solve-stuck-pipe-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 5560
  has-well-section-position: in-reservoir-section
  inclination: 27
  dogleg-severity: 3.16
  annular-hydraulic-diameter: 4.74
  reservoir-depletion: 0.244
  leak-off-margin: 0.138
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.303
  mud-type: oil-based-mud
  mud-density: 1.28
  viscosity: 18.1
  yield-point: 12.6
  mud-solids-content: 5.43
  pump-pressure: normal-pump-pressure
  torque: erratic-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  shaker-returns: normal-cuttings
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull, string-vibration]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: overpull']
  has-failure: differential-sticking
  has-repair-activity: [spotted-pipe-release-pill, jarred-down, added-fluid-loss-additive, kept-string-moving]
  has-outcome: success
case-41:
  has-task: solve-stuck-pipe-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 1780
  has-well-section-position: in-overburden-section
  lithology: rock-salt
  inclination: 18.1
  dogleg-severity: 17.7
  annular-hydraulic-diameter: 5.15
  reservoir-depletion: n/a
  leak-off-margin: 0.107
  running-in-speed: n/a
  pulling-speed: high-pulling-speed
  stands-still-time: 0.425
  mud-type: oil-based-mud
  viscosity: 29.4
  filtrate-volume: 14.1
  pump-pressure: normal-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  shaker-returns: normal-cuttings
  string-movement: string-free-downward-only
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-torque', '0: overpull', '2: string-free-downward-only']
  has-failure: key-seating
  has-repair-activity: [jarred-down, ran-key-seat-wiper]
  has-outcome: success
case-42:
  has-task: solve-stuck-pipe-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 4050
  has-well-section-position: just-below-casing-shoe
  lithology: brittle-shale
  dogleg-severity: 7.93
  reservoir-depletion: n/a
  leak-off-margin: 0.0625
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.223
  mud-type: water-based-mud
  mud-density: 1.24
  viscosity: 19.4
  yield-point: 12.1
  mud-solids-content: 5.35
  pump-pressure: high-pump-pressure
  torque: high-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: string-free-downward-only
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-torque', '6: high-pump-pressure', '11: overpull']
  has-failure: cuttings-pack-off
  has-repair-activity: [bled-off-pressure, jarred-down, increased-pump-rate-stepwise]
  has-outcome: failure
  status: failed
case-43:
  has-task: solve-well-control-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 1100
  has-well-section-position: in-overburden-section
  lithology: permeable-sandstone
  inclination: 49
  dogleg-severity: 3.39
  annular-hydraulic-diameter: 3.51
  reservoir-depletion: n/a
  leak-off-margin: 0.07
  pump-rate: normal-pump-rate
  running-in-speed: 1.61
  pulling-speed: n/a
  stands-still-time: 0.489
  mud-type: oil-based-mud
  mud-density: 1.18
  yield-point: 16.2
  pump-pressure: low-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: increased-return-flow
  pit-volume: pit-gain
  gas-reading: connection-gas
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: positive-shut-in-drillpipe-pressure
  has-observable-parameter: [tight-spot, chloride-increase]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: connection-gas', '17: increased-return-flow', '19: positive-shut-in-drillpipe-pressure', '21: chloride-increase', '24: low-pump-pressure', '28: pit-gain']
  has-failure: underbalanced-kick
  has-repair-activity: [stopped-pumps, flow-checked, shut-in-well, stripped-to-bottom, circulated-out-influx, increased-mud-weight]
  has-outcome: success
case-44:
  has-task: solve-well-control-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 4940
  has-well-section-position: in-overburden-section
  lithology: rock-salt
  inclination: 49.8
  dogleg-severity: 8.69
  reservoir-depletion: n/a
  leak-off-margin: 0.0671
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.27
  mud-type: oil-based-mud
  viscosity: 18.8
  yield-point: 20.6
  mud-solids-content: 22.1
  pump-pressure: normal-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: increased-return-flow
  pit-volume: pit-gain
  gas-reading: normal-gas-reading
  well-when-static: well-flows-with-pumps-off
  has-observable-parameter: [improper-hole-fill-up, chloride-increase]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: pit-gain', '5: chloride-increase', '6: improper-hole-fill-up', '6: well-flows-with-pumps-off', '9: increased-return-flow']
  has-failure: swabbed-kick
  has-repair-activity: [flow-checked, shut-in-well, stripped-to-bottom, circulated-out-influx, reduced-tripping-speed]
  has-outcome: success
  relevance:
    improper-hole-fill-up: [strongly-indicative, characteristic]
    well-flows-with-pumps-off: [indicative, informative]
case-45:
  has-task: solve-instability-problem
  has-activity: [tripping-in]
  lithology: reactive-shale
  inclination: 42.9
  dogleg-severity: 4.97
  annular-hydraulic-diameter: 7.22
  reservoir-depletion: n/a
  leak-off-margin: 0.189
  running-in-speed: 3.41
  pulling-speed: n/a
  stands-still-time: 2.01
  viscosity: 22
  yield-point: 31.5
  mud-solids-content: 15.3
  pump-pressure: high-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: sticky-cuttings
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, overpull]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-pump-pressure', '0: sticky-cuttings', '10: high-yield-point', '17: tight-spot', '20: overpull', '23: high-torque']
  has-failure: swelling-shale
  has-repair-activity: [increased-mud-weight, added-shale-inhibitor, reamed-tight-interval]
  has-outcome: success
case-46:
  has-task: solve-instability-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 1260
  lithology: brittle-shale
  inclination: 74.7
  dogleg-severity: 27.3
  reservoir-depletion: n/a
  leak-off-margin: 0.12
  running-in-speed: 2.86
  pulling-speed: n/a
  stands-still-time: 0.405
  mud-type: water-based-mud
  yield-point: 10.2
  mud-solids-content: 18.8
  filtrate-volume: 6.69
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [hole-fill-on-bottom]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: hole-fill-on-bottom']
  has-failure: wellbore-collapse
  has-repair-activity: [pumped-high-viscosity-sweep, circulated-hole-clean, increased-mud-weight]
  has-outcome: success
case-47:
  has-task: solve-instability-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 976
  has-well-section-position: in-overburden-section
  lithology: rock-salt
  inclination: 74.5
  dogleg-severity: 2.81
  annular-hydraulic-diameter: 6.47
  reservoir-depletion: n/a
  leak-off-margin: 0.116
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  mud-type: oil-based-mud
  mud-density: 1.38
  viscosity: 16.3
  yield-point: 29.7
  mud-solids-content: 6.66
  filtrate-volume: 6.8
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull, chloride-increase]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: chloride-increase', '4: overpull']
  has-failure: salt-creep
  has-repair-activity: [spotted-fresh-water-pill, increased-mud-weight, reamed-tight-interval]
  has-outcome: success
case-48:
  has-task: solve-drillstring-problem
  has-activity: [reaming]
  has-depth-of-occurrence: 3930
  lithology: karstified-carbonate
  inclination: 78.6
  dogleg-severity: 29.7
  annular-hydraulic-diameter: 9.76
  reservoir-depletion: 0.0478
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 1.2
  mud-type: oil-based-mud
  mud-density: 1.39
  mud-solids-content: 19.5
  filtrate-volume: 5.27
  pump-pressure: low-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [weak-mwd-signal]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-torque', '7: weak-mwd-signal', '15: low-pump-pressure']
  has-failure: drillstring-washout
  has-repair-activity: [checked-surface-lines, replaced-washed-out-joint]
  has-outcome: success
case-49:
  has-task: solve-drillstring-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 1880
  lithology: reactive-shale
  inclination: 15.8
  dogleg-severity: 27.5
  annular-hydraulic-diameter: 8.31
  leak-off-margin: 0.176
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  mud-type: water-based-mud
  mud-density: 1.26
  viscosity: 22.9
  yield-point: 29.3
  mud-solids-content: 19.2
  filtrate-volume: 5.36
  torque: high-torque
  rate-of-penetration: low-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: few-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: low-rop']
  has-failure: bit-balling
  has-repair-activity: [pumped-detergent-pill, added-shale-inhibitor, changed-rotary-speed]
  has-outcome: success
  relevance:
    low-rop: [indicative, characteristic]
case-50:
  has-task: solve-lc-problem
  has-depth-of-occurrence: 3380
  has-well-section-position: just-below-casing-shoe
  lithology: reactive-shale
  dogleg-severity: 7.9
  reservoir-depletion: n/a
  leak-off-margin: 0.0189
  pump-rate: normal-pump-rate
  running-in-speed: 1.79
  pulling-speed: n/a
  stands-still-time: 0.26
  mud-type: oil-based-mud
  mud-density: 1.33
  viscosity: 18.4
  yield-point: 13
  mud-solids-content: 16.1
  filtrate-volume: 6.14
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: complete-initial-loss
  final-pit-volume-loss: 100
  lc-repair-time: 18.8
  has-events: ['0: complete-initial-loss', '2: pit-loss', '3: reduced-return-flow']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, filled-annulus, pooh-to-casing-shoe, waited-<1h, increased-pump-rate-stepwise, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug]
  has-outcome: success
case-51:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 5580
  has-well-section-position: in-overburden-section
  lithology: karstified-carbonate
  inclination: 37
  dogleg-severity: 9.84
  annular-hydraulic-diameter: 6.89
  reservoir-depletion: n/a
  leak-off-margin: 0.196
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.233
  mud-type: oil-based-mud
  mud-density: 1.26
  viscosity: 27.1
  mud-solids-content: 12.7
  filtrate-volume: 7.38
  pump-pressure: normal-pump-pressure
  torque: erratic-torque
  rate-of-penetration: normal-rop
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  initial-loss: partial-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 66.9
  lc-repair-time: 11.7
  has-events: ['0: continuing-loss-when-pump-off', '0: erratic-torque', '5: mud-level-falls', '11: partial-initial-loss', '17: pit-loss']
  has-failure: natural-fracture-lc
  has-repair-activity: [filled-annulus, reduced-pump-rate, added-fine-lcm, pumped-coarse-lcm-pill]
  has-outcome: success
case-52:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 2990
  has-well-section-position: in-reservoir-section
  lithology: permeable-sandstone
  inclination: 58
  dogleg-severity: 9.67
  annular-hydraulic-diameter: 2.5
  reservoir-depletion: 0.0387
  leak-off-margin: 0.115
  pump-rate: low-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.247
  mud-density: 1.2
  viscosity: 21.2
  mud-solids-content: 15.3
  filtrate-volume: 5.3
  pump-pressure: normal-pump-pressure
  rate-of-penetration: normal-rop
  return-flow: reduced-return-flow
  pit-volume: pit-gain
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  loss-when-pump-off: decreasing-loss-when-pump-off
  lc-repair-time: 2.13
  has-events: ['0: seepage-initial-loss', '8: reduced-return-flow']
  has-failure: permeable-formation-lc
  has-repair-activity: [added-fine-lcm, drilled-with-mud-cap]
  has-outcome: success
case-53:
  has-task: solve-lc-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 1280
  has-well-section-position: in-reservoir-section
  lithology: karstified-carbonate
  inclination: 54.5
  dogleg-severity: 3.85
  annular-hydraulic-diameter: 8.58
  reservoir-depletion: 0.0661
  leak-off-margin: 0.0552
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.165
  mud-type: oil-based-mud
  viscosity: 43
  yield-point: 11
  torque: normal-torque
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 64.1
  lc-repair-time: 18.6
  has-events: ['0: continuing-loss-when-pump-off', '10: pit-loss', '15: mud-level-falls']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, pumped-numerous-lcm-pills, drilled-with-mud-cap]
  has-outcome: success
case-54:
  has-task: solve-lc-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 4870
  has-well-section-position: in-reservoir-section
  lithology: brittle-shale
  inclination: 73.3
  dogleg-severity: 5.49
  annular-hydraulic-diameter: 8.35
  leak-off-margin: 0.0288
  running-in-speed: 3.04
  pulling-speed: n/a
  stands-still-time: 0.235
  mud-type: oil-based-mud
  mud-density: 1.13
  viscosity: 9.71
  yield-point: 17.9
  mud-solids-content: 10.4
  filtrate-volume: 7.22
  pump-pressure: normal-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  initial-loss: partial-initial-loss
  loss-when-pump-off: decreasing-loss-when-pump-off
  final-pit-volume-loss: 20.7
  lc-repair-time: 20.4
  has-events: ['0: partial-initial-loss', '4: decreasing-loss-when-pump-off', '10: pit-loss']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, pooh-to-casing-shoe, waited-<1h, increased-pump-rate-stepwise]
  has-outcome: success
case-55:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 879
  has-well-section-position: just-below-casing-shoe
  lithology: fractured-limestone
  inclination: 45.4
  dogleg-severity: 9.31
  annular-hydraulic-diameter: 8.89
  reservoir-depletion: n/a
  leak-off-margin: 0.257
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.343
  mud-solids-content: 13.8
  pump-pressure: normal-pump-pressure
  rate-of-penetration: normal-rop
  gas-reading: normal-gas-reading
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  final-pit-volume-loss: 78.6
  has-failure: natural-fracture-lc
  has-repair-activity: [reduced-pump-rate, pumped-coarse-lcm-pill]
  has-outcome: success
case-56:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 2680
  has-well-section-position: in-reservoir-section
  lithology: permeable-sandstone
  inclination: 74.3
  dogleg-severity: 5.47
  annular-hydraulic-diameter: 1.75
  reservoir-depletion: 0.0795
  pump-rate: low-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 2.01
  mud-type: water-based-mud
  mud-density: 1.26
  viscosity: 18.3
  yield-point: 14.4
  mud-solids-content: 10.7
  filtrate-volume: 17
  torque: high-torque
  rate-of-penetration: normal-rop
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 16.2
  lc-repair-time: 3.76
  has-events: ['0: high-torque', '0: seepage-initial-loss', '2: continuing-loss-when-pump-off']
  has-failure: permeable-formation-lc
  has-repair-activity: [filled-annulus, added-fine-lcm]
  has-outcome: success
case-57:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 3600
  has-well-section-position: just-below-casing-shoe
  lithology: permeable-sandstone
  inclination: 54.8
  dogleg-severity: 8.79
  annular-hydraulic-diameter: 6.6
  reservoir-depletion: n/a
  leak-off-margin: 0.108
  running-in-speed: n/a
  pulling-speed: n/a
  mud-density: 1.28
  viscosity: 28.9
  yield-point: 12.8
  mud-solids-content: 16.7
  filtrate-volume: 7.78
  rate-of-penetration: normal-rop
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [bit-drop, string-vibration]
  initial-loss: complete-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 118
  lc-repair-time: 19.8
  has-events: ['0: complete-initial-loss', '8: bit-drop', '8: continuing-loss-when-pump-off', '10: pit-loss', '11: reduced-return-flow', '14: mud-level-falls']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, increased-pump-rate-stepwise, pumped-numerous-lcm-pills, drilled-with-mud-cap]
  has-outcome: failure
  status: failed
case-58:
  has-task: solve-stuck-pipe-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 1440
  has-well-section-position: just-below-casing-shoe
  lithology: brittle-shale
  inclination: 55.7
  dogleg-severity: 6.48
  annular-hydraulic-diameter: 7.71
  reservoir-depletion: n/a
  leak-off-margin: 0.115
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.974
  mud-density: 1.39
  viscosity: 24.8
  yield-point: 19.2
  mud-solids-content: 5.42
  filtrate-volume: 16.8
  pump-pressure: normal-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  shaker-returns: normal-cuttings
  string-movement: string-immobile
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, overpull, pressure-peak-on-pump-start]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: pressure-peak-on-pump-start', '9: high-torque', '13: tight-spot', '25: string-immobile', '30: overpull']
  has-failure: differential-sticking
  has-repair-activity: [spotted-pipe-release-pill, jarred-down, reduced-mud-weight, added-fluid-loss-additive, kept-string-moving]
  has-outcome: success
case-59:
  has-task: solve-stuck-pipe-problem
  has-depth-of-occurrence: 5360
  has-well-section-position: in-reservoir-section
  inclination: 16.1
  annular-hydraulic-diameter: 6.26
  reservoir-depletion: 0.0262
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  mud-type: oil-based-mud
  mud-density: 1.27
  viscosity: 28.4
  yield-point: 15
  filtrate-volume: 7.28
  pump-pressure: normal-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: string-free-downward-only
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, overpull]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-torque', '7: overpull', '13: string-free-downward-only', '13: tight-spot']
  has-failure: key-seating
  has-repair-activity: [jarred-down, ran-key-seat-wiper]
  has-outcome: success
case-60:
  has-task: solve-stuck-pipe-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 2400
  has-well-section-position: in-overburden-section
  lithology: karstified-carbonate
  inclination: 40.1
  dogleg-severity: 26.9
  annular-hydraulic-diameter: 6.52
  reservoir-depletion: n/a
  leak-off-margin: 0.0391
  pump-rate: low-pump-rate
  running-in-speed: 3.02
  pulling-speed: n/a
  stands-still-time: 1.34
  mud-type: water-based-mud
  mud-density: 1.8
  viscosity: 43.6
  yield-point: 2.56
  mud-solids-content: 20.1
  filtrate-volume: 18.2
  pump-pressure: high-pump-pressure
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull, pressure-peak-on-pump-start]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: reduced-return-flow', '1: high-pump-pressure', '6: overpull']
  has-failure: cuttings-pack-off
  has-repair-activity: [bled-off-pressure, jarred-down, circulated-hole-clean]
  has-outcome: success
case-61:
  has-task: solve-well-control-problem
  has-activity: [tripping-in]
  has-well-section-position: in-reservoir-section
  lithology: rock-salt
  inclination: 67.1
  dogleg-severity: 7.15
  annular-hydraulic-diameter: 3.04
  reservoir-depletion: 0.0788
  leak-off-margin: 0.137
  pump-rate: normal-pump-rate
  running-in-speed: 1.6
  pulling-speed: n/a
  mud-density: 1.12
  viscosity: 17.1
  mud-solids-content: 13.4
  filtrate-volume: 5.24
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: increased-return-flow
  pit-volume: pit-gain
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: well-flows-with-pumps-off
  shut-in-drillpipe-pressure: positive-shut-in-drillpipe-pressure
  has-observable-parameter: [pressure-peak-on-pump-start]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: well-flows-with-pumps-off', '10: pit-gain', '12: positive-shut-in-drillpipe-pressure', '14: increased-return-flow']
  has-failure: underbalanced-kick
  has-repair-activity: [stopped-pumps, flow-checked, shut-in-well, stripped-to-bottom, circulated-out-influx, increased-mud-weight]
  has-outcome: success
case-62:
  has-task: solve-well-control-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 5530
  inclination: 48.1
  dogleg-severity: 5.2
  annular-hydraulic-diameter: 1.51
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.475
  mud-type: oil-based-mud
  mud-density: 1.34
  yield-point: 29.8
  mud-solids-content: 10.9
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: pit-gain
  gas-reading: connection-gas
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  has-observable-parameter: [tight-spot, improper-hole-fill-up]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: improper-hole-fill-up', '1: pit-gain']
  has-failure: swabbed-kick
  has-repair-activity: [stopped-pumps, flow-checked, shut-in-well, stripped-to-bottom, circulated-out-influx, reduced-tripping-speed]
  has-outcome: failure
  status: failed
case-63:
  has-task: solve-instability-problem
  has-depth-of-occurrence: 3000
  inclination: 67.8
  dogleg-severity: 5.63
  annular-hydraulic-diameter: 1.13
  reservoir-depletion: 0.379
  leak-off-margin: 0.246
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.42
  mud-density: 1.2
  viscosity: 18.4
  mud-solids-content: 15.3
  pump-pressure: normal-pump-pressure
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  shaker-returns: splintery-cavings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, overpull]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: tight-spot', '3: overpull']
  has-failure: swelling-shale
  has-repair-activity: [added-shale-inhibitor, reamed-tight-interval]
  has-outcome: success
case-64:
  has-task: solve-instability-problem
  has-activity: [drilling-ahead, circulating]
  inclination: 33.3
  dogleg-severity: 5.33
  annular-hydraulic-diameter: 5.2
  reservoir-depletion: 0.0657
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.264
  mud-type: oil-based-mud
  mud-density: 1.27
  viscosity: 29
  yield-point: 4.89
  filtrate-volume: 5.8
  pump-pressure: high-pump-pressure
  torque: erratic-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [pressure-peak-on-pump-start]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: erratic-torque', '5: high-pump-pressure']
  has-failure: wellbore-collapse
  has-repair-activity: [pumped-high-viscosity-sweep, circulated-hole-clean, increased-mud-weight]
  has-outcome: success
case-65:
  has-task: solve-instability-problem
  has-activity: [reaming]
  has-depth-of-occurrence: 4950
  has-well-section-position: just-below-casing-shoe
  dogleg-severity: 12
  annular-hydraulic-diameter: 4.61
  reservoir-depletion: n/a
  leak-off-margin: 0.125
  pump-rate: low-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.158
  mud-type: oil-based-mud
  viscosity: 20.5
  yield-point: 29.7
  mud-solids-content: 16.2
  filtrate-volume: 7.18
  pump-pressure: normal-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, overpull, chloride-increase, string-vibration]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: chloride-increase', '15: high-torque', '17: tight-spot', '19: overpull']
  has-failure: salt-creep
  has-repair-activity: [spotted-fresh-water-pill, increased-mud-weight, added-shale-inhibitor, reamed-tight-interval]
  has-outcome: success
case-66:
  has-task: solve-drillstring-problem
  has-depth-of-occurrence: 861
  has-well-section-position: in-overburden-section
  lithology: brittle-shale
  dogleg-severity: 13.3
  annular-hydraulic-diameter: 6.97
  reservoir-depletion: n/a
  leak-off-margin: 0.00765
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 1.13
  mud-density: 1.28
  viscosity: 23.5
  yield-point: 23.1
  mud-solids-content: 14.1
  filtrate-volume: 15.5
  pump-pressure: low-pump-pressure
  torque: high-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, weak-mwd-signal]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-torque', '1: weak-mwd-signal', '10: low-pump-pressure']
  has-failure: drillstring-washout
  has-repair-activity: [checked-surface-lines, replaced-washed-out-joint]
  has-outcome: success
case-67:
  has-task: solve-drillstring-problem
  has-depth-of-occurrence: 4240
  has-well-section-position: in-overburden-section
  lithology: brittle-shale
  inclination: 28.2
  dogleg-severity: 2.86
  annular-hydraulic-diameter: 5.4
  reservoir-depletion: n/a
  leak-off-margin: 0.166
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.239
  mud-type: water-based-mud
  mud-density: 1.24
  viscosity: 24.1
  yield-point: 38.6
  mud-solids-content: 15.3
  pump-pressure: high-pump-pressure
  torque: normal-torque
  rate-of-penetration: low-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-yield-point', '6: low-rop', '8: high-pump-pressure']
  has-failure: bit-balling
  has-repair-activity: [pumped-detergent-pill, added-shale-inhibitor, changed-rotary-speed]
  has-outcome: success
case-68:
  has-task: solve-lc-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 1380
  lithology: reactive-shale
  inclination: 38.5
  annular-hydraulic-diameter: 1.9
  reservoir-depletion: n/a
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  mud-type: oil-based-mud
  mud-density: 1.3
  mud-solids-content: 12.7
  pump-pressure: normal-pump-pressure
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: pit-gain
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, hole-fill-on-bottom, pressure-peak-on-pump-start]
  loss-when-pump-off: decreasing-loss-when-pump-off
  final-pit-volume-loss: 117
  lc-repair-time: 19
  has-events: ['0: hole-fill-on-bottom', '22: tight-spot', '49: decreasing-loss-when-pump-off']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, filled-annulus, pooh-to-casing-shoe, waited-<1h, reduced-pump-rate, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug, circulated-hole-clean, reduced-mud-weight, reamed-tight-interval]
  has-outcome: failure
  status: failed
case-69:
  has-task: solve-lc-problem
  has-activity: [reaming, circulating]
  has-depth-of-occurrence: 3140
  has-well-section-position: in-overburden-section
  lithology: fractured-limestone
  inclination: 38.9
  dogleg-severity: 6.52
  annular-hydraulic-diameter: 5.5
  reservoir-depletion: n/a
  leak-off-margin: 0.102
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.502
  mud-density: 1.19
  viscosity: 20
  yield-point: 27.5
  mud-solids-content: 19.4
  filtrate-volume: 7.24
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: connection-gas
  shaker-returns: normal-cuttings
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  loss-when-pump-off: continuing-loss-when-pump-off
  has-events: ['0: continuing-loss-when-pump-off', '6: reduced-return-flow', '9: pit-loss', '13: mud-level-falls']
  has-failure: natural-fracture-lc
  has-repair-activity: [filled-annulus, reduced-pump-rate, pumped-coarse-lcm-pill]
  has-outcome: success
case-70:
  has-task: solve-lc-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 2220
  lithology: permeable-sandstone
  annular-hydraulic-diameter: 1.53
  reservoir-depletion: 0.0629
  leak-off-margin: 0.168
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.391
  mud-type: oil-based-mud
  mud-density: 1.29
  viscosity: 19.6
  yield-point: 29.7
  mud-solids-content: 13.6
  filtrate-volume: 4.72
  pump-pressure: high-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 5.32
  lc-repair-time: 2.36
  has-events: ['0: continuing-loss-when-pump-off', '1: seepage-initial-loss', '8: mud-level-falls', '13: high-torque', '13: reduced-return-flow', '16: pit-loss']
  has-failure: permeable-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, added-fine-lcm]
  has-outcome: success
case-71:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead]
  has-depth-of-occurrence: 5420
  has-well-section-position: just-below-casing-shoe
  lithology: karstified-carbonate
  inclination: 20.4
  annular-hydraulic-diameter: 7.95
  reservoir-depletion: n/a
  leak-off-margin: 0.0782
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.191
  mud-type: oil-based-mud
  mud-density: 1.34
  viscosity: 22.1
  yield-point: 12.8
  mud-solids-content: 18.4
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: drilling-break
  return-flow: reduced-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [bit-drop]
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 12.1
  has-events: ['0: drilling-break', '9: reduced-return-flow', '10: continuing-loss-when-pump-off', '13: bit-drop', '22: mud-level-falls']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, pumped-numerous-lcm-pills, drilled-with-mud-cap]
  has-outcome: failure
  status: failed
case-72:
  has-task: solve-lc-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 3970
  has-well-section-position: just-below-casing-shoe
  lithology: karstified-carbonate
  inclination: 53.3
  dogleg-severity: 3.35
  reservoir-depletion: n/a
  leak-off-margin: 0.0459
  running-in-speed: 3.3
  pulling-speed: n/a
  stands-still-time: 0.432
  mud-type: water-based-mud
  mud-density: 1.84
  viscosity: 31.8
  mud-solids-content: 24.5
  filtrate-volume: 7.77
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: increased-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: zero-shut-in-drillpipe-pressure
  has-observable-parameter: [chloride-increase]
  loss-when-pump-off: continuing-loss-when-pump-off
  lc-repair-time: 2.08
  has-events: ['0: high-mud-solids-content->20%', '11: high-viscosity-30-40cp', '35: pit-loss']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, pooh-to-casing-shoe, waited-<1h, increased-pump-rate-stepwise, pumped-coarse-lcm-pill, reduced-mud-weight, reduced-tripping-speed]
  has-outcome: success
case-73:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 1420
  dogleg-severity: 3.04
  reservoir-depletion: n/a
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.346
  mud-type: oil-based-mud
  mud-density: 1.24
  viscosity: 22.7
  yield-point: 10.5
  mud-solids-content: 21.6
  filtrate-volume: 7.84
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  loss-when-pump-off: continuing-loss-when-pump-off
  lc-repair-time: 1.55
  has-events: ['0: continuing-loss-when-pump-off', '7: pit-loss', '15: mud-level-falls']
  has-failure: natural-fracture-lc
  has-repair-activity: [filled-annulus, reduced-pump-rate, pumped-coarse-lcm-pill]
  has-outcome: success
case-74:
  has-task: solve-lc-problem
  lithology: permeable-sandstone
  inclination: 82.1
  dogleg-severity: 7
  annular-hydraulic-diameter: 4.56
  reservoir-depletion: n/a
  leak-off-margin: 0.188
  pump-rate: normal-pump-rate
  pulling-speed: n/a
  mud-type: water-based-mud
  mud-density: 1.27
  viscosity: 16
  yield-point: 18.4
  mud-solids-content: 9.54
  filtrate-volume: 5.32
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  final-pit-volume-loss: 8.8
  lc-repair-time: 1.73
  has-events: ['0: pit-loss', '0: seepage-initial-loss', '14: reduced-return-flow']
  has-failure: permeable-formation-lc
  has-repair-activity: [added-fine-lcm]
  has-outcome: success
case-75:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-well-section-position: in-reservoir-section
  inclination: 60.5
  annular-hydraulic-diameter: 5.95
  leak-off-margin: 0.054
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.126
  mud-type: water-based-mud
  mud-density: 1.42
  viscosity: 39.3
  mud-solids-content: 20.4
  filtrate-volume: 9.52
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: low-rop
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  initial-loss: complete-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 123
  lc-repair-time: 15
  has-events: ['0: continuing-loss-when-pump-off', '2: mud-level-falls', '4: reduced-return-flow', '6: complete-initial-loss', '8: pit-loss']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug]
  has-outcome: success
case-76:
  has-task: solve-stuck-pipe-problem
  has-depth-of-occurrence: 5620
  has-well-section-position: just-below-casing-shoe
  lithology: permeable-sandstone
  inclination: 80.8
  dogleg-severity: 9.62
  annular-hydraulic-diameter: 4.03
  reservoir-depletion: n/a
  pump-rate: normal-pump-rate
  pulling-speed: n/a
  stands-still-time: 1.75
  mud-type: water-based-mud
  mud-density: 1.26
  yield-point: 21.4
  filtrate-volume: 7.88
  pump-pressure: normal-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, overpull]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: tight-spot', '17: high-torque', '30: overpull']
  has-failure: differential-sticking
  has-repair-activity: [spotted-pipe-release-pill, jarred-down, added-fluid-loss-additive, kept-string-moving]
  has-outcome: success
  relevance:
    overpull: [indicative, characteristic]
case-77:
  has-task: solve-stuck-pipe-problem
  has-activity: [tripping-out]
  has-well-section-position: just-below-casing-shoe
  inclination: 74.7
  dogleg-severity: 29.6
  annular-hydraulic-diameter: 5.82
  reservoir-depletion: n/a
  leak-off-margin: 0.0358
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  mud-density: 1.4
  viscosity: 27.3
  yield-point: 21.9
  mud-solids-content: 13.1
  pump-pressure: normal-pump-pressure
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: overpull']
  has-failure: key-seating
  has-repair-activity: [jarred-down, jarred-up, ran-key-seat-wiper]
  has-outcome: success
  relevance:
    overpull: [indicative, characteristic]
case-78:
  has-task: solve-stuck-pipe-problem
  has-activity: [drilling-ahead, circulating]
  has-well-section-position: just-below-casing-shoe
  lithology: fractured-limestone
  inclination: 52.8
  dogleg-severity: 22.4
  annular-hydraulic-diameter: 7.93
  reservoir-depletion: n/a
  leak-off-margin: 0.00833
  pump-rate: low-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.337
  mud-type: water-based-mud
  mud-density: 1.22
  viscosity: 29.3
  mud-solids-content: 7.75
  filtrate-volume: 5.9
  pump-pressure: high-pump-pressure
  rate-of-penetration: normal-rop
  gas-reading: normal-gas-reading
  string-movement: string-immobile
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [string-vibration]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: string-immobile', '5: high-pump-pressure']
  has-failure: cuttings-pack-off
  has-repair-activity: [bled-off-pressure, jarred-down, increased-pump-rate-stepwise, pumped-high-viscosity-sweep, circulated-hole-clean]
  has-outcome: success
case-79:
  has-task: solve-well-control-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 2720
  has-well-section-position: just-below-casing-shoe
  lithology: permeable-sandstone
  inclination: 20.2
  dogleg-severity: 5.48
  annular-hydraulic-diameter: 6.41
  reservoir-depletion: n/a
  leak-off-margin: 0.0381
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.37
  mud-density: 1.16
  viscosity: 25.9
  yield-point: 8.73
  mud-solids-content: 5.88
  filtrate-volume: 7.58
  pump-pressure: normal-pump-pressure
  rate-of-penetration: normal-rop
  return-flow: increased-return-flow
  pit-volume: pit-gain
  gas-reading: connection-gas
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: positive-shut-in-drillpipe-pressure
  has-observable-parameter: [string-vibration]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: connection-gas', '14: pit-gain', '23: positive-shut-in-drillpipe-pressure', '24: increased-return-flow']
  has-failure: underbalanced-kick
  has-repair-activity: [stopped-pumps, flow-checked, shut-in-well, circulated-out-influx, circulated-hole-clean, increased-mud-weight, added-viscosifier]
  has-outcome: success
  relevance:
    positive-shut-in-drillpipe-pressure: [strongly-indicative, characteristic]
case-80:
  has-task: solve-well-control-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 2140
  has-well-section-position: in-reservoir-section
  lithology: karstified-carbonate
  inclination: 26.8
  dogleg-severity: 9.84
  annular-hydraulic-diameter: 4.14
  reservoir-depletion: 0.242
  leak-off-margin: 0.173
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: high-pulling-speed
  stands-still-time: 0.64
  mud-type: oil-based-mud
  mud-density: 1.25
  yield-point: 24.3
  filtrate-volume: 16.8
  pump-pressure: normal-pump-pressure
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: pit-gain
  gas-reading: trip-gas
  shaker-returns: normal-cuttings
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: zero-shut-in-drillpipe-pressure
  has-observable-parameter: [tight-spot, improper-hole-fill-up, pressure-peak-on-pump-start]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: improper-hole-fill-up', '1: trip-gas', '10: zero-shut-in-drillpipe-pressure', '15: pit-gain']
  has-failure: swabbed-kick
  has-repair-activity: [stopped-pumps, flow-checked, shut-in-well, stripped-to-bottom, circulated-out-influx, reduced-tripping-speed]
  has-outcome: success
case-81:
  has-task: solve-instability-problem
  has-activity: [drilling-ahead]
  has-depth-of-occurrence: 2600
  has-well-section-position: just-below-casing-shoe
  lithology: reactive-shale
  inclination: 29.2
  annular-hydraulic-diameter: 6.21
  reservoir-depletion: n/a
  leak-off-margin: 0.186
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 2.01
  mud-type: water-based-mud
  mud-density: 1.39
  viscosity: 25.7
  yield-point: 21.8
  mud-solids-content: 17
  pump-pressure: high-pump-pressure
  torque: high-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, overpull, pressure-peak-on-pump-start]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: tight-spot', '3: high-torque', '7: high-pump-pressure', '10: overpull']
  has-failure: swelling-shale
  has-repair-activity: [increased-mud-weight, added-shale-inhibitor, reamed-tight-interval]
  has-outcome: success
  relevance:
    high-pump-pressure: [indicative, informative]
case-82:
  has-task: solve-instability-problem
  has-depth-of-occurrence: 3080
  lithology: brittle-shale
  inclination: 14.9
  dogleg-severity: 7.62
  annular-hydraulic-diameter: 1.71
  reservoir-depletion: n/a
  pump-rate: normal-pump-rate
  running-in-speed: 3.33
  pulling-speed: n/a
  mud-type: oil-based-mud
  mud-density: 1.3
  yield-point: 22.1
  mud-solids-content: 17
  filtrate-volume: 7.93
  torque: normal-torque
  rate-of-penetration: n/a
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, hole-fill-on-bottom]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: tight-spot', '1: hole-fill-on-bottom']
  has-failure: wellbore-collapse
  has-repair-activity: [circulated-hole-clean, increased-mud-weight]
  has-outcome: success
case-83:
  has-task: solve-instability-problem
  has-depth-of-occurrence: 5040
  lithology: rock-salt
  dogleg-severity: 4.65
  annular-hydraulic-diameter: 3.55
  reservoir-depletion: n/a
  leak-off-margin: 0.273
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: high-pulling-speed
  stands-still-time: 0.154
  mud-type: oil-based-mud
  viscosity: 20.6
  yield-point: 14.2
  mud-solids-content: 12.8
  filtrate-volume: 6.65
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: few-cuttings
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: tight-spot', '1: high-torque']
  has-failure: salt-creep
  has-repair-activity: [spotted-fresh-water-pill, increased-mud-weight, reamed-tight-interval]
  has-outcome: success
case-84:
  has-task: solve-drillstring-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 5300
  has-well-section-position: in-reservoir-section
  lithology: permeable-sandstone
  inclination: 14.1
  dogleg-severity: 3.05
  annular-hydraulic-diameter: 4.4
  leak-off-margin: 0.0143
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 1.74
  mud-type: water-based-mud
  mud-density: 1.26
  viscosity: 14.6
  yield-point: 19.4
  mud-solids-content: 14.4
  pump-pressure: low-pump-pressure
  torque: erratic-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [weak-mwd-signal]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: erratic-torque', '8: weak-mwd-signal', '12: low-pump-pressure']
  has-failure: drillstring-washout
  has-repair-activity: [checked-surface-lines, replaced-washed-out-joint, changed-rotary-speed]
  has-outcome: success
case-85:
  has-task: solve-drillstring-problem
  has-activity: [drilling-ahead, circulating]
  has-well-section-position: just-below-casing-shoe
  lithology: reactive-shale
  inclination: 75.4
  annular-hydraulic-diameter: 5.32
  reservoir-depletion: n/a
  leak-off-margin: 0.167
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.465
  mud-type: water-based-mud
  mud-density: 1.27
  viscosity: 14.3
  yield-point: 35.3
  mud-solids-content: 12
  filtrate-volume: 6.71
  pump-pressure: high-pump-pressure
  rate-of-penetration: low-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [pressure-peak-on-pump-start]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-yield-point', '4: low-rop', '10: high-pump-pressure', '12: pressure-peak-on-pump-start']
  has-failure: bit-balling
  has-repair-activity: [reduced-pump-rate, pumped-detergent-pill, changed-rotary-speed]
  has-outcome: failure
  status: failed
case-86:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-well-section-position: just-below-casing-shoe
  lithology: karstified-carbonate
  dogleg-severity: 2.65
  annular-hydraulic-diameter: 4.38
  reservoir-depletion: n/a
  leak-off-margin: 0.139
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.361
  mud-type: oil-based-mud
  mud-density: 1.24
  viscosity: 27
  yield-point: 17.9
  mud-solids-content: 16.6
  filtrate-volume: 7.18
  torque: high-torque
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: string-immobile
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  loss-when-pump-off: decreasing-loss-when-pump-off
  final-pit-volume-loss: 46.8
  has-events: ['0: decreasing-loss-when-pump-off', '9: pit-loss']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, pooh-to-casing-shoe, waited-<1h, increased-pump-rate-stepwise]
  has-outcome: success
case-87:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 1180
  has-well-section-position: just-below-casing-shoe
  lithology: fractured-limestone
  inclination: 55.2
  reservoir-depletion: n/a
  leak-off-margin: 0.0615
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.311
  mud-type: water-based-mud
  viscosity: 34.6
  yield-point: 27.6
  filtrate-volume: 15.4
  pump-pressure: normal-pump-pressure
  torque: erratic-torque
  rate-of-penetration: normal-rop
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [weak-mwd-signal]
  initial-loss: partial-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 87.9
  lc-repair-time: 5.37
  has-events: ['0: continuing-loss-when-pump-off', '2: partial-initial-loss', '5: erratic-torque', '16: pit-loss']
  has-failure: natural-fracture-lc
  has-repair-activity: [filled-annulus, reduced-pump-rate, pumped-coarse-lcm-pill]
  has-outcome: success
case-88:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead]
  has-depth-of-occurrence: 1160
  lithology: permeable-sandstone
  dogleg-severity: 30.6
  reservoir-depletion: n/a
  leak-off-margin: 0.185
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.241
  mud-density: 1.7
  viscosity: 28.9
  yield-point: 19.2
  mud-solids-content: 9.33
  filtrate-volume: 6.86
  pump-pressure: normal-pump-pressure
  rate-of-penetration: normal-rop
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  loss-when-pump-off: decreasing-loss-when-pump-off
  has-events: ['0: seepage-initial-loss', '13: pit-loss', '15: reduced-return-flow']
  has-failure: permeable-formation-lc
  has-repair-activity: [waited-<1h, added-fine-lcm, increased-mud-weight, reduced-mud-weight]
  has-outcome: success
case-89:
  has-task: solve-lc-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 2710
  has-well-section-position: in-overburden-section
  lithology: karstified-carbonate
  dogleg-severity: 5.64
  reservoir-depletion: n/a
  leak-off-margin: 0.032
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.372
  mud-type: oil-based-mud
  mud-density: 1.1
  viscosity: 27.2
  mud-solids-content: 19.7
  filtrate-volume: 4.95
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: normal-rop
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [bit-drop]
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 19.5
  has-events: ['0: bit-drop', '3: continuing-loss-when-pump-off', '7: mud-level-falls', '25: pit-loss']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, pumped-numerous-lcm-pills, drilled-with-mud-cap]
  has-outcome: success
case-90:
  has-task: solve-lc-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 2250
  has-well-section-position: just-below-casing-shoe
  lithology: karstified-carbonate
  inclination: 45.5
  dogleg-severity: 30.3
  annular-hydraulic-diameter: 6.29
  reservoir-depletion: n/a
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  mud-type: oil-based-mud
  viscosity: 20.3
  yield-point: 11.3
  mud-solids-content: 7.15
  filtrate-volume: 5.51
  torque: high-torque
  rate-of-penetration: normal-rop
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: complete-initial-loss
  final-pit-volume-loss: 45.8
  lc-repair-time: 9.24
  has-events: ['0: reduced-return-flow', '2: complete-initial-loss', '6: pit-loss']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, filled-annulus, pooh-to-casing-shoe, waited-<1h, increased-pump-rate-stepwise, pumped-numerous-lcm-pills]
  has-outcome: success
case-91:
  has-task: solve-lc-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 1060
  has-well-section-position: in-reservoir-section
  lithology: karstified-carbonate
  inclination: 29.9
  annular-hydraulic-diameter: 7.63
  reservoir-depletion: 0.0459
  pump-rate: high-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.365
  mud-type: water-based-mud
  mud-density: 1.37
  yield-point: 24.2
  mud-solids-content: 11.6
  filtrate-volume: 5.68
  pump-pressure: high-pump-pressure
  torque: erratic-torque
  rate-of-penetration: n/a
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: n/a
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 79.3
  lc-repair-time: 17.5
  has-events: ['0: erratic-torque', '5: continuing-loss-when-pump-off']
  has-failure: natural-fracture-lc
  has-repair-activity: [filled-annulus, reduced-pump-rate]
  has-outcome: failure
  status: failed
case-92:
  has-task: solve-lc-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 2920
  has-well-section-position: just-below-casing-shoe
  lithology: permeable-sandstone
  annular-hydraulic-diameter: 3.29
  reservoir-depletion: n/a
  leak-off-margin: 0.0124
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.128
  mud-type: oil-based-mud
  mud-density: 1.45
  viscosity: 19.8
  filtrate-volume: 6.5
  pump-pressure: high-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  final-pit-volume-loss: 13
  has-events: ['0: seepage-initial-loss', '11: mud-level-falls', '19: pit-loss', '19: reduced-return-flow']
  has-failure: permeable-formation-lc
  has-repair-activity: [filled-annulus, added-fine-lcm]
  has-outcome: success
case-93:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead]
  lithology: fractured-limestone
  inclination: 53.1
  annular-hydraulic-diameter: 1.87
  reservoir-depletion: 0.0433
  leak-off-margin: 0.0807
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.147
  mud-density: 1.77
  yield-point: 11.4
  mud-solids-content: 18.8
  filtrate-volume: 6.67
  pump-pressure: high-pump-pressure
  torque: normal-torque
  rate-of-penetration: drilling-break
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  initial-loss: complete-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  lc-repair-time: 20.4
  has-events: ['0: drilling-break', '5: continuing-loss-when-pump-off', '7: complete-initial-loss', '13: mud-level-falls', '20: reduced-return-flow', '23: pit-loss']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, pumped-numerous-lcm-pills, drilled-with-mud-cap]
  has-outcome: success
case-94:
  has-task: solve-stuck-pipe-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 2050
  has-well-section-position: in-reservoir-section
  lithology: permeable-sandstone
  inclination: 73
  dogleg-severity: 6.11
  reservoir-depletion: 0.0323
  leak-off-margin: 0.0163
  pump-rate: high-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  mud-type: water-based-mud
  yield-point: 17.4
  mud-solids-content: 10.2
  filtrate-volume: 7.69
  pump-pressure: high-pump-pressure
  torque: high-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: string-immobile
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull, pressure-peak-on-pump-start]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-torque', '7: string-immobile', '9: pressure-peak-on-pump-start', '14: overpull']
  has-failure: differential-sticking
  has-repair-activity: [spotted-pipe-release-pill, jarred-down, added-fluid-loss-additive, kept-string-moving]
  has-outcome: success
case-95:
  has-task: solve-stuck-pipe-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 1600
  has-well-section-position: just-below-casing-shoe
  lithology: brittle-shale
  dogleg-severity: 20.9
  annular-hydraulic-diameter: 7.38
  reservoir-depletion: n/a
  leak-off-margin: 0.175
  pump-rate: high-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.193
  mud-type: water-based-mud
  mud-density: 1.33
  yield-point: 5.66
  mud-solids-content: 19.5
  filtrate-volume: 7.25
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: string-free-downward-only
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: string-free-downward-only', '9: tight-spot']
  has-failure: key-seating
  has-repair-activity: [jarred-down, ran-key-seat-wiper]
  has-outcome: success
case-96:
  has-task: solve-stuck-pipe-problem
  has-depth-of-occurrence: 756
  inclination: 70
  dogleg-severity: 23.7
  annular-hydraulic-diameter: 5.69
  reservoir-depletion: n/a
  leak-off-margin: 0.105
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  mud-type: water-based-mud
  viscosity: 15.7
  yield-point: 14.3
  mud-solids-content: 19.1
  pump-pressure: high-pump-pressure
  rate-of-penetration: normal-rop
  return-flow: reduced-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [pressure-peak-on-pump-start]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-pump-pressure', '1: reduced-return-flow']
  has-failure: cuttings-pack-off
  has-repair-activity: [bled-off-pressure, spotted-pipe-release-pill, jarred-down, increased-pump-rate-stepwise, circulated-hole-clean]
  has-outcome: success
case-97:
  has-task: solve-well-control-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 829
  has-well-section-position: in-reservoir-section
  lithology: brittle-shale
  inclination: 62.8
  dogleg-severity: 7.94
  annular-hydraulic-diameter: 4.13
  reservoir-depletion: 0.0949
  leak-off-margin: 0.126
  pump-rate: normal-pump-rate
  running-in-speed: 2.16
  pulling-speed: n/a
  stands-still-time: 0.281
  mud-density: 1.29
  viscosity: 26
  yield-point: 21.6
  mud-solids-content: 13.8
  filtrate-volume: 6.01
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: increased-return-flow
  gas-reading: connection-gas
  shaker-returns: splintery-cavings
  string-movement: normal-string-movement
  well-when-static: well-flows-with-pumps-off
  shut-in-drillpipe-pressure: positive-shut-in-drillpipe-pressure
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: connection-gas', '12: positive-shut-in-drillpipe-pressure', '13: well-flows-with-pumps-off', '17: increased-return-flow']
  has-failure: underbalanced-kick
  has-repair-activity: [stopped-pumps, flow-checked, shut-in-well, circulated-out-influx, circulated-hole-clean, increased-mud-weight]
  has-outcome: success
case-98:
  has-task: solve-well-control-problem
  has-activity: [tripping-out]
  has-well-section-position: in-overburden-section
  lithology: reactive-shale
  inclination: 75.9
  dogleg-severity: 5.86
  annular-hydraulic-diameter: 4.78
  reservoir-depletion: n/a
  leak-off-margin: 0.067
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.297
  mud-type: oil-based-mud
  mud-density: 1.23
  viscosity: 19.6
  mud-solids-content: 8.45
  filtrate-volume: 9.06
  pump-pressure: high-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: increased-return-flow
  pit-volume: pit-gain
  gas-reading: trip-gas
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: positive-shut-in-drillpipe-pressure
  has-observable-parameter: [tight-spot, improper-hole-fill-up]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: improper-hole-fill-up', '5: trip-gas', '14: pit-gain', '15: increased-return-flow']
  has-failure: swabbed-kick
  has-repair-activity: [flow-checked, shut-in-well, circulated-out-influx, reduced-tripping-speed]
  has-outcome: success
case-99:
  has-task: solve-instability-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 2950
  has-well-section-position: in-overburden-section
  lithology: reactive-shale
  inclination: 76.8
  dogleg-severity: 3.81
  annular-hydraulic-diameter: 6.51
  reservoir-depletion: n/a
  leak-off-margin: 0.161
  pump-rate: normal-pump-rate
  running-in-speed: 3.04
  pulling-speed: n/a
  stands-still-time: 0.303
  mud-type: water-based-mud
  mud-density: 1.22
  viscosity: 14.3
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-torque', '0: tight-spot']
  has-failure: swelling-shale
  has-repair-activity: [increased-mud-weight, added-shale-inhibitor]
  has-outcome: failure
  status: failed
case-100:
  has-task: solve-instability-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 4620
  has-well-section-position: in-reservoir-section
  lithology: permeable-sandstone
  inclination: 73.8
  annular-hydraulic-diameter: 3.96
  reservoir-depletion: 0.0965
  leak-off-margin: 0.145
  running-in-speed: 1.66
  pulling-speed: n/a
  stands-still-time: 2.45
  mud-type: water-based-mud
  mud-density: 1.3
  viscosity: 23.3
  mud-solids-content: 5.66
  pump-pressure: high-pump-pressure
  torque: erratic-torque
  rate-of-penetration: n/a
  pit-volume: normal-pit-volume
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: erratic-torque', '6: high-pump-pressure']
  has-failure: wellbore-collapse
  has-repair-activity: [pumped-high-viscosity-sweep, circulated-hole-clean, increased-mud-weight]
  has-outcome: success
case-101:
  has-task: solve-instability-problem
  has-depth-of-occurrence: 2730
  has-well-section-position: in-overburden-section
  lithology: rock-salt
  inclination: 76.4
  dogleg-severity: 9.65
  annular-hydraulic-diameter: 6.62
  reservoir-depletion: n/a
  leak-off-margin: 0.146
  pump-rate: high-pump-rate
  running-in-speed: n/a
  stands-still-time: 0.221
  mud-type: oil-based-mud
  mud-density: 1.32
  mud-solids-content: 18
  filtrate-volume: 17.5
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, chloride-increase]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: chloride-increase', '26: tight-spot']
  has-failure: salt-creep
  has-repair-activity: [spotted-fresh-water-pill, increased-mud-weight, reamed-tight-interval]
  has-outcome: success
case-102:
  has-task: solve-drillstring-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 2280
  lithology: brittle-shale
  inclination: 17.4
  dogleg-severity: 2.75
  annular-hydraulic-diameter: 4.16
  reservoir-depletion: n/a
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.203
  mud-density: 1.33
  viscosity: 24.3
  yield-point: 4.72
  mud-solids-content: 17.8
  torque: normal-torque
  rate-of-penetration: low-rop
  return-flow: increased-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: low-rop']
  has-failure: drillstring-washout
  has-repair-activity: [checked-surface-lines, replaced-washed-out-joint, changed-rotary-speed]
  has-outcome: success
case-103:
  has-task: solve-drillstring-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 2020
  has-well-section-position: just-below-casing-shoe
  lithology: reactive-shale
  inclination: 12.5
  dogleg-severity: 6.18
  annular-hydraulic-diameter: 7.44
  reservoir-depletion: n/a
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  mud-density: 1.3
  viscosity: 25.3
  yield-point: 19
  mud-solids-content: 11.1
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: low-rop
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: sticky-cuttings
  shut-in-drillpipe-pressure: n/a
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: sticky-cuttings', '2: low-rop']
  has-failure: bit-balling
  has-repair-activity: [pumped-detergent-pill, added-shale-inhibitor, changed-rotary-speed]
  has-outcome: success
case-104:
  has-task: solve-lc-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 4630
  lithology: brittle-shale
  inclination: 63.2
  annular-hydraulic-diameter: 4.8
  reservoir-depletion: n/a
  leak-off-margin: 0.00754
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.394
  mud-type: oil-based-mud
  viscosity: 21.2
  yield-point: 23.8
  mud-solids-content: 14.3
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: n/a
  initial-loss: complete-initial-loss
  loss-when-pump-off: decreasing-loss-when-pump-off
  final-pit-volume-loss: 67.9
  lc-repair-time: 17.8
  has-events: ['0: pit-loss', '6: decreasing-loss-when-pump-off', '7: complete-initial-loss', '7: reduced-return-flow']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, filled-annulus, pooh-to-casing-shoe, increased-pump-rate-stepwise, pumped-numerous-lcm-pills]
  has-outcome: failure
  status: failed
case-105:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 2490
  has-well-section-position: in-reservoir-section
  lithology: brittle-shale
  annular-hydraulic-diameter: 5.43
  leak-off-margin: 0.115
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.393
  mud-type: oil-based-mud
  mud-density: 1.24
  viscosity: 26.9
  yield-point: 21.6
  mud-solids-content: 14.9
  filtrate-volume: 6.88
  pump-pressure: normal-pump-pressure
  rate-of-penetration: normal-rop
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: n/a
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 27.6
  lc-repair-time: 19.8
  has-events: ['0: continuing-loss-when-pump-off', '11: reduced-return-flow', '18: pit-loss']
  has-failure: natural-fracture-lc
  has-repair-activity: [filled-annulus, reduced-pump-rate, pumped-coarse-lcm-pill]
  has-outcome: success
case-106:
  has-task: solve-lc-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 5170
  has-well-section-position: in-reservoir-section
  inclination: 24
  dogleg-severity: 27
  reservoir-depletion: 0.0409
  pump-rate: normal-pump-rate
  running-in-speed: 3.24
  pulling-speed: n/a
  stands-still-time: 0.398
  mud-type: water-based-mud
  mud-density: 1.18
  mud-solids-content: 9.07
  filtrate-volume: 6.56
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: connection-gas
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: well-flows-with-pumps-off
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  loss-when-pump-off: decreasing-loss-when-pump-off
  final-pit-volume-loss: 17.1
  lc-repair-time: 1.4
  has-events: ['0: reduced-return-flow', '6: seepage-initial-loss', '12: pit-loss']
  has-failure: permeable-formation-lc
  has-repair-activity: [added-fine-lcm]
  has-outcome: success
case-107:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead]
  has-depth-of-occurrence: 4270
  has-well-section-position: in-reservoir-section
  inclination: 69.9
  annular-hydraulic-diameter: 5.46
  leak-off-margin: 0.0845
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.39
  mud-type: oil-based-mud
  mud-density: 1.32
  viscosity: 21
  yield-point: 17.5
  mud-solids-content: 17.1
  filtrate-volume: 11.2
  pump-pressure: normal-pump-pressure
  torque: high-torque
  rate-of-penetration: drilling-break
  return-flow: reduced-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 126
  has-events: ['0: continuing-loss-when-pump-off', '10: reduced-return-flow', '11: drilling-break']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, reduced-pump-rate, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug, drilled-with-mud-cap]
  has-outcome: success
case-108:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 968
  has-well-section-position: just-below-casing-shoe
  lithology: karstified-carbonate
  inclination: 41.7
  annular-hydraulic-diameter: 5.83
  reservoir-depletion: n/a
  leak-off-margin: 0.0834
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.263
  mud-type: oil-based-mud
  mud-density: 1.17
  viscosity: 26.3
  yield-point: 28.5
  filtrate-volume: 15.8
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  return-flow: reduced-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  loss-when-pump-off: decreasing-loss-when-pump-off
  final-pit-volume-loss: 75.8
  lc-repair-time: 19.2
  has-events: ['0: decreasing-loss-when-pump-off', '20: reduced-return-flow']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, pooh-to-casing-shoe, waited-<1h, increased-pump-rate-stepwise, added-wellbore-strengthening-material]
  has-outcome: success
case-109:
  has-task: solve-lc-problem
  has-depth-of-occurrence: 2290
  has-well-section-position: in-overburden-section
  lithology: karstified-carbonate
  inclination: 56.6
  dogleg-severity: 21.8
  annular-hydraulic-diameter: 2.73
  reservoir-depletion: n/a
  leak-off-margin: 0.15
  pump-rate: normal-pump-rate
  running-in-speed: 3.06
  pulling-speed: n/a
  mud-type: water-based-mud
  viscosity: 11.6
  yield-point: 21.5
  mud-solids-content: 18.7
  filtrate-volume: 5.28
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  initial-loss: partial-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 92.6
  lc-repair-time: 4.05
  has-events: ['0: partial-initial-loss', '4: continuing-loss-when-pump-off', '19: mud-level-falls', '19: reduced-return-flow']
  has-failure: natural-fracture-lc
  has-repair-activity: [filled-annulus, reduced-pump-rate, pumped-coarse-lcm-pill]
  has-outcome: success
case-110:
  has-task: solve-lc-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 1190
  has-well-section-position: just-below-casing-shoe
  lithology: permeable-sandstone
  inclination: 18.6
  dogleg-severity: 7.87
  annular-hydraulic-diameter: 7.31
  reservoir-depletion: n/a
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.345
  mud-type: water-based-mud
  mud-density: 1.4
  yield-point: 16.2
  mud-solids-content: 16.5
  filtrate-volume: 7.91
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  gas-reading: normal-gas-reading
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 9.64
  lc-repair-time: 1.42
  has-events: ['0: continuing-loss-when-pump-off', '3: seepage-initial-loss', '11: mud-level-falls', '15: reduced-return-flow']
  has-failure: permeable-formation-lc
  has-repair-activity: [filled-annulus, increased-pump-rate-stepwise, added-fine-lcm]
  has-outcome: success
  relevance:
    seepage-initial-loss: [strongly-indicative, characteristic]
    continuing-loss-when-pump-off: [indicative, informative]
    small-final-pit-volume-loss: [strongly-indicative, characteristic]
    short-lc-repair-time: [strongly-indicative, characteristic]
case-111:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead]
  has-depth-of-occurrence: 1680
  has-well-section-position: in-overburden-section
  lithology: karstified-carbonate
  inclination: 16.3
  dogleg-severity: 7.65
  reservoir-depletion: n/a
  leak-off-margin: 0.0781
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.163
  mud-type: water-based-mud
  mud-density: 1.29
  viscosity: 16.1
  yield-point: 24.3
  mud-solids-content: 12.6
  filtrate-volume: 5.78
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: drilling-break
  return-flow: reduced-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: complete-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 110
  lc-repair-time: 17.3
  has-events: ['0: drilling-break', '4: reduced-return-flow', '5: complete-initial-loss', '12: continuing-loss-when-pump-off']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug, drilled-with-mud-cap]
  has-outcome: success
case-112:
  has-task: solve-stuck-pipe-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 2780
  lithology: permeable-sandstone
  inclination: 54.1
  reservoir-depletion: n/a
  leak-off-margin: 0.12
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.482
  mud-type: oil-based-mud
  mud-density: 1.36
  viscosity: 16.7
  yield-point: 21
  filtrate-volume: 7.1
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: splintery-cavings
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, overpull]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: tight-spot', '5: overpull']
  has-failure: differential-sticking
  has-repair-activity: [spotted-pipe-release-pill, jarred-down, added-fluid-loss-additive, kept-string-moving]
  has-outcome: success
  relevance:
    overpull: [indicative, characteristic]
case-113:
  has-task: solve-stuck-pipe-problem
  has-well-section-position: in-overburden-section
  lithology: reactive-shale
  inclination: 28.1
  dogleg-severity: 29.5
  annular-hydraulic-diameter: 7.88
  reservoir-depletion: n/a
  leak-off-margin: 0.228
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  mud-type: oil-based-mud
  mud-density: 1.44
  viscosity: 22.9
  mud-solids-content: 17.7
  filtrate-volume: 5.68
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: string-free-downward-only
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: tight-spot', '1: string-free-downward-only']
  has-failure: key-seating
  has-repair-activity: [spotted-pipe-release-pill, jarred-down, ran-key-seat-wiper]
  has-outcome: success
case-114:
  has-task: solve-stuck-pipe-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 5540
  has-well-section-position: in-reservoir-section
  lithology: permeable-sandstone
  inclination: 76
  dogleg-severity: 3.63
  annular-hydraulic-diameter: 8.14
  reservoir-depletion: 0.239
  leak-off-margin: 0.0571
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.294
  mud-type: water-based-mud
  mud-density: 1.27
  viscosity: 22.9
  yield-point: 24.2
  pump-pressure: high-pump-pressure
  torque: high-torque
  return-flow: normal-return-flow
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, string-vibration]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-torque', '4: tight-spot', '11: high-pump-pressure']
  has-failure: cuttings-pack-off
  has-repair-activity: [bled-off-pressure, jarred-down, increased-pump-rate-stepwise, pumped-high-viscosity-sweep]
  has-outcome: success
case-115:
  has-task: solve-well-control-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 4550
  has-well-section-position: in-reservoir-section
  lithology: brittle-shale
  inclination: 55.8
  dogleg-severity: 9.47
  leak-off-margin: 0.149
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.173
  mud-type: oil-based-mud
  mud-density: 1.38
  viscosity: 26.6
  yield-point: 18.1
  mud-solids-content: 12.7
  filtrate-volume: 7.46
  torque: normal-torque
  return-flow: increased-return-flow
  pit-volume: pit-gain
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: positive-shut-in-drillpipe-pressure
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: positive-shut-in-drillpipe-pressure', '6: increased-return-flow', '7: pit-gain']
  has-failure: underbalanced-kick
  has-repair-activity: [stopped-pumps, flow-checked, shut-in-well]
  has-outcome: failure
  status: failed
case-116:
  has-task: solve-well-control-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 5470
  has-well-section-position: just-below-casing-shoe
  lithology: brittle-shale
  inclination: 70.2
  annular-hydraulic-diameter: 7.7
  reservoir-depletion: n/a
  leak-off-margin: 0.0985
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.372
  mud-type: water-based-mud
  mud-density: 1.74
  viscosity: 19.4
  yield-point: 24.6
  mud-solids-content: 22.8
  filtrate-volume: 6.14
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: increased-return-flow
  pit-volume: pit-gain
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: zero-shut-in-drillpipe-pressure
  has-observable-parameter: [improper-hole-fill-up]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: increased-return-flow', '2: improper-hole-fill-up', '3: zero-shut-in-drillpipe-pressure', '9: pit-gain']
  has-failure: swabbed-kick
  has-repair-activity: [stopped-pumps, flow-checked, shut-in-well, stripped-to-bottom, circulated-out-influx, reduced-tripping-speed]
  has-outcome: success
case-117:
  has-task: solve-instability-problem
  has-activity: [circulating]
  inclination: 45.3
  dogleg-severity: 5.11
  annular-hydraulic-diameter: 6.36
  leak-off-margin: 0.06
  pump-rate: high-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.31
  mud-density: 1.3
  viscosity: 17.5
  yield-point: 32.1
  filtrate-volume: 4.66
  pump-pressure: high-pump-pressure
  torque: normal-torque
  rate-of-penetration: normal-rop
  return-flow: increased-return-flow
  pit-volume: normal-pit-volume
  shaker-returns: sticky-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-yield-point', '8: sticky-cuttings', '13: high-pump-pressure', '18: tight-spot']
  has-failure: swelling-shale
  has-repair-activity: [increased-mud-weight, added-shale-inhibitor, reamed-tight-interval]
  has-outcome: success
case-118:
  has-task: solve-instability-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 5230
  has-well-section-position: just-below-casing-shoe
  lithology: brittle-shale
  dogleg-severity: 3.2
  annular-hydraulic-diameter: 7.11
  reservoir-depletion: n/a
  leak-off-margin: 0.058
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.471
  mud-density: 1.21
  viscosity: 19.5
  yield-point: 12.9
  mud-solids-content: 16.2
  filtrate-volume: 6.27
  torque: erratic-torque
  rate-of-penetration: n/a
  shaker-returns: splintery-cavings
  string-movement: string-immobile
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, hole-fill-on-bottom]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: hole-fill-on-bottom', '5: tight-spot', '6: erratic-torque', '9: splintery-cavings']
  has-failure: wellbore-collapse
  has-repair-activity: [spotted-fresh-water-pill, pumped-high-viscosity-sweep, circulated-hole-clean, increased-mud-weight, reduced-mud-weight, reduced-tripping-speed]
  has-outcome: failure
  status: failed
case-119:
  has-task: solve-instability-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 5570
  lithology: rock-salt
  inclination: 35.9
  dogleg-severity: 7.33
  annular-hydraulic-diameter: 6.51
  reservoir-depletion: n/a
  leak-off-margin: 0.0538
  pump-rate: high-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 2.28
  mud-type: water-based-mud
  mud-density: 1.37
  yield-point: 10.9
  mud-solids-content: 5.72
  filtrate-volume: 7.58
  torque: high-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, overpull, chloride-increase, string-vibration]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: chloride-increase', '25: high-torque', '26: tight-spot', '31: overpull']
  has-failure: salt-creep
  has-repair-activity: [spotted-fresh-water-pill, increased-mud-weight, reamed-tight-interval]
  has-outcome: success
case-120:
  has-task: solve-drillstring-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 1140
  has-well-section-position: in-reservoir-section
  inclination: 29.8
  dogleg-severity: 27.9
  annular-hydraulic-diameter: 1.57
  reservoir-depletion: 0.2
  leak-off-margin: 0.0522
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.345
  mud-density: 1.35
  viscosity: 28.6
  yield-point: 15.6
  mud-solids-content: 10
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [chloride-increase, string-vibration]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-failure: drillstring-washout
  has-repair-activity: [checked-surface-lines, pumped-detergent-pill, replaced-washed-out-joint, changed-rotary-speed]
  has-outcome: success
case-121:
  has-task: solve-drillstring-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 2510
  lithology: reactive-shale
  inclination: 76.9
  dogleg-severity: 3.03
  reservoir-depletion: 0.0743
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 1.73
  mud-type: water-based-mud
  mud-density: 1.76
  viscosity: 43
  yield-point: 18.6
  mud-solids-content: 24.4
  pump-pressure: high-pump-pressure
  torque: normal-torque
  rate-of-penetration: drilling-break
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: sticky-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: sticky-cuttings', '1: high-pump-pressure']
  has-failure: bit-balling
  has-repair-activity: [pumped-detergent-pill, added-shale-inhibitor, changed-rotary-speed]
  has-outcome: success
case-122:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 4550
  has-well-section-position: in-reservoir-section
  lithology: rock-salt
  dogleg-severity: 8.5
  reservoir-depletion: 0.0878
  leak-off-margin: 0.0421
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.188
  mud-density: 1.33
  viscosity: 16
  mud-solids-content: 17.2
  filtrate-volume: 7.65
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: drilling-break
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  initial-loss: complete-initial-loss
  loss-when-pump-off: decreasing-loss-when-pump-off
  final-pit-volume-loss: 119
  lc-repair-time: 17.3
  has-events: ['0: tight-spot', '20: decreasing-loss-when-pump-off', '26: complete-initial-loss', '39: pit-loss', '39: reduced-return-flow']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, filled-annulus, pooh-to-casing-shoe, waited-<1h, reduced-pump-rate, increased-pump-rate-stepwise, pumped-coarse-lcm-pill, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug, reduced-mud-weight, reamed-tight-interval]
  has-outcome: failure
  status: failed
  relevance:
    decreasing-loss-when-pump-off: [strongly-indicative, characteristic]
    complete-initial-loss: [indicative, informative]
case-123:
  has-task: solve-lc-problem
  has-activity: [reaming, circulating]
  has-depth-of-occurrence: 4380
  inclination: 69
  dogleg-severity: 29.8
  annular-hydraulic-diameter: 7.85
  reservoir-depletion: n/a
  leak-off-margin: 0.101
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.257
  mud-type: oil-based-mud
  mud-density: 1.24
  viscosity: 14.7
  yield-point: 28.4
  mud-solids-content: 15.5
  filtrate-volume: 4.8
  pump-pressure: normal-pump-pressure
  torque: erratic-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 69.7
  lc-repair-time: 3.83
  has-events: ['0: continuing-loss-when-pump-off', '0: reduced-return-flow', '2: erratic-torque', '4: mud-level-falls', '11: pit-loss']
  has-failure: natural-fracture-lc
  has-repair-activity: [filled-annulus, reduced-pump-rate, added-fine-lcm, pumped-coarse-lcm-pill]
  has-outcome: success
case-124:
  has-task: solve-lc-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 5550
  has-well-section-position: in-overburden-section
  lithology: brittle-shale
  inclination: 76.5
  dogleg-severity: 25.3
  annular-hydraulic-diameter: 1.03
  reservoir-depletion: n/a
  leak-off-margin: 0.137
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  mud-type: oil-based-mud
  mud-density: 1.66
  viscosity: 29.8
  yield-point: 19.3
  mud-solids-content: 12.5
  pump-pressure: normal-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  lc-repair-time: 2.71
  has-events: ['0: seepage-initial-loss', '6: continuing-loss-when-pump-off', '9: mud-level-falls', '11: reduced-return-flow', '15: pit-loss']
  has-failure: permeable-formation-lc
  has-repair-activity: [filled-annulus, added-fine-lcm, reduced-mud-weight]
  has-outcome: success
case-125:
  has-task: solve-lc-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 4020
  has-well-section-position: just-below-casing-shoe
  lithology: karstified-carbonate
  inclination: 20.5
  dogleg-severity: 5.25
  annular-hydraulic-diameter: 1.44
  reservoir-depletion: n/a
  leak-off-margin: 0.0809
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 2.1
  mud-type: water-based-mud
  mud-density: 1.4
  viscosity: 27.2
  yield-point: 8.15
  mud-solids-content: 14.5
  filtrate-volume: 6.87
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: normal-rop
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: few-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [hole-fill-on-bottom, bit-drop]
  initial-loss: complete-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 105
  lc-repair-time: 15.9
  has-events: ['0: complete-initial-loss', '10: bit-drop', '12: continuing-loss-when-pump-off', '14: reduced-return-flow', '18: mud-level-falls', '18: pit-loss']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug, drilled-with-mud-cap]
  has-outcome: success
case-126:
  has-task: solve-lc-problem
  has-depth-of-occurrence: 5150
  has-well-section-position: in-reservoir-section
  lithology: rock-salt
  inclination: 34
  dogleg-severity: 4.81
  reservoir-depletion: 0.0614
  running-in-speed: n/a
  pulling-speed: high-pulling-speed
  stands-still-time: 0.377
  mud-type: water-based-mud
  viscosity: 9.8
  yield-point: 24
  mud-solids-content: 19.9
  filtrate-volume: 6.33
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  shut-in-drillpipe-pressure: n/a
  initial-loss: complete-initial-loss
  loss-when-pump-off: decreasing-loss-when-pump-off
  final-pit-volume-loss: 117
  lc-repair-time: 15.9
  has-events: ['0: reduced-return-flow', '2: complete-initial-loss', '3: decreasing-loss-when-pump-off']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, filled-annulus, pooh-to-casing-shoe, waited-<1h, increased-pump-rate-stepwise, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug, reduced-mud-weight]
  has-outcome: success
case-127:
  has-task: solve-lc-problem
  has-depth-of-occurrence: 2550
  has-well-section-position: in-overburden-section
  dogleg-severity: 6.95
  annular-hydraulic-diameter: 4.56
  reservoir-depletion: n/a
  leak-off-margin: 0.157
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  mud-type: water-based-mud
  viscosity: 17.8
  yield-point: 24.1
  mud-solids-content: 24.2
  filtrate-volume: 6.94
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  initial-loss: complete-initial-loss
  final-pit-volume-loss: 107
  lc-repair-time: 6.55
  has-events: ['0: complete-initial-loss', '1: reduced-return-flow', '5: mud-level-falls', '11: pit-loss']
  has-failure: natural-fracture-lc
  has-repair-activity: [filled-annulus, reduced-pump-rate, pumped-coarse-lcm-pill, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug]
  has-outcome: success
case-128:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-well-section-position: in-reservoir-section
  inclination: 14.2
  annular-hydraulic-diameter: 5.38
  reservoir-depletion: 0.356
  leak-off-margin: 0.173
  running-in-speed: n/a
  pulling-speed: n/a
  mud-type: oil-based-mud
  mud-density: 1.31
  yield-point: 27
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  pit-volume: pit-loss
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 10
  lc-repair-time: 3.17
  has-events: ['0: continuing-loss-when-pump-off', '1: pit-loss', '3: seepage-initial-loss', '5: mud-level-falls']
  has-failure: permeable-formation-lc
  has-repair-activity: [filled-annulus, added-fine-lcm, reduced-mud-weight]
  has-outcome: success
case-129:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-well-section-position: in-overburden-section
  lithology: karstified-carbonate
  inclination: 69.3
  dogleg-severity: 27.9
  reservoir-depletion: n/a
  leak-off-margin: 0.193
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.455
  mud-type: oil-based-mud
  viscosity: 23.1
  yield-point: 10.6
  mud-solids-content: 14.7
  pump-pressure: normal-pump-pressure
  torque: high-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [bit-drop]
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 8.65
  has-events: ['0: bit-drop', '9: continuing-loss-when-pump-off']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, pumped-coarse-lcm-pill, pumped-numerous-lcm-pills, drilled-with-mud-cap]
  has-outcome: success
case-130:
  has-task: solve-stuck-pipe-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 1610
  has-well-section-position: in-overburden-section
  lithology: rock-salt
  inclination: 49.9
  dogleg-severity: 8.74
  annular-hydraulic-diameter: 7.53
  reservoir-depletion: n/a
  leak-off-margin: 0.27
  running-in-speed: 1.97
  pulling-speed: n/a
  stands-still-time: 0.207
  mud-type: oil-based-mud
  mud-density: 1.25
  yield-point: 13.2
  filtrate-volume: 11.9
  rate-of-penetration: n/a
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, overpull, chloride-increase]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: tight-spot', '23: overpull']
  has-failure: differential-sticking
  has-repair-activity: [spotted-pipe-release-pill, jarred-down, added-fluid-loss-additive, kept-string-moving]
  has-outcome: success
case-131:
  has-task: solve-stuck-pipe-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 1200
  has-well-section-position: just-below-casing-shoe
  lithology: permeable-sandstone
  inclination: 44.2
  dogleg-severity: 26.6
  annular-hydraulic-diameter: 7
  reservoir-depletion: n/a
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.294
  mud-density: 1.82
  viscosity: 32.2
  yield-point: 27.6
  mud-solids-content: 23.6
  filtrate-volume: 11.2
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: string-free-downward-only
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, overpull]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: overpull', '6: string-free-downward-only', '8: tight-spot']
  has-failure: key-seating
  has-repair-activity: [bled-off-pressure, jarred-down, ran-key-seat-wiper]
  has-outcome: success
case-132:
  has-task: solve-stuck-pipe-problem
  has-activity: [drilling-ahead, circulating]
  lithology: rock-salt
  inclination: 49.6
  dogleg-severity: 15.2
  reservoir-depletion: n/a
  leak-off-margin: 0.151
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.423
  mud-type: oil-based-mud
  mud-density: 1.34
  viscosity: 16.5
  yield-point: 26.6
  mud-solids-content: 14
  filtrate-volume: 5.76
  pump-pressure: high-pump-pressure
  torque: high-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull, chloride-increase]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-torque', '4: overpull', '10: high-pump-pressure']
  has-failure: cuttings-pack-off
  has-repair-activity: [bled-off-pressure, jarred-down, increased-pump-rate-stepwise, circulated-hole-clean]
  has-outcome: success
case-133:
  has-task: solve-well-control-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 3080
  has-well-section-position: just-below-casing-shoe
  lithology: brittle-shale
  inclination: 49.5
  dogleg-severity: 8.95
  reservoir-depletion: n/a
  leak-off-margin: 0.0213
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.146
  mud-density: 1.21
  yield-point: 9.67
  mud-solids-content: 15.1
  filtrate-volume: 6.21
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: drilling-break
  return-flow: increased-return-flow
  pit-volume: pit-gain
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: well-flows-with-pumps-off
  shut-in-drillpipe-pressure: positive-shut-in-drillpipe-pressure
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: positive-shut-in-drillpipe-pressure', '4: drilling-break', '10: well-flows-with-pumps-off', '14: pit-gain', '18: increased-return-flow']
  has-failure: underbalanced-kick
  has-repair-activity: [stopped-pumps, flow-checked, shut-in-well, circulated-out-influx, added-viscosifier]
  has-outcome: failure
  status: failed
case-134:
  has-task: solve-well-control-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 824
  has-well-section-position: in-reservoir-section
  lithology: karstified-carbonate
  inclination: 37.8
  dogleg-severity: 4.41
  annular-hydraulic-diameter: 7.93
  reservoir-depletion: 0.0793
  leak-off-margin: 0.134
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: high-pulling-speed
  mud-type: water-based-mud
  mud-density: 1.36
  viscosity: 18.8
  yield-point: 14.6
  filtrate-volume: 4.59
  pump-pressure: low-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: increased-return-flow
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: well-flows-with-pumps-off
  shut-in-drillpipe-pressure: positive-shut-in-drillpipe-pressure
  has-observable-parameter: [improper-hole-fill-up, weak-mwd-signal]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: low-pump-pressure', '2: well-flows-with-pumps-off', '6: improper-hole-fill-up', '8: increased-return-flow']
  has-failure: swabbed-kick
  has-repair-activity: [flow-checked, shut-in-well, stripped-to-bottom, circulated-out-influx, reduced-tripping-speed]
  has-outcome: success
case-135:
  has-task: solve-instability-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 5600
  has-well-section-position: in-reservoir-section
  dogleg-severity: 3.1
  annular-hydraulic-diameter: 4.16
  reservoir-depletion: 0.0746
  leak-off-margin: 0.0884
  running-in-speed: 2.38
  pulling-speed: n/a
  stands-still-time: 0.254
  mud-type: water-based-mud
  mud-density: 1.23
  yield-point: 19.4
  mud-solids-content: 14.6
  filtrate-volume: 6.08
  torque: high-torque
  rate-of-penetration: n/a
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: sticky-cuttings
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-torque', '1: sticky-cuttings']
  has-failure: swelling-shale
  has-repair-activity: [increased-mud-weight, added-shale-inhibitor, reamed-tight-interval]
  has-outcome: success
case-136:
  has-task: solve-instability-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 5170
  has-well-section-position: in-overburden-section
  lithology: reactive-shale
  inclination: 43.2
  dogleg-severity: 9.87
  annular-hydraulic-diameter: 8.72
  reservoir-depletion: n/a
  leak-off-margin: 0.12
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  mud-type: water-based-mud
  viscosity: 28
  mud-solids-content: 13.9
  filtrate-volume: 6.84
  pump-pressure: high-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: splintery-cavings
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [hole-fill-on-bottom]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: hole-fill-on-bottom', '5: splintery-cavings', '10: high-pump-pressure']
  has-failure: wellbore-collapse
  has-repair-activity: [pumped-high-viscosity-sweep, circulated-hole-clean, increased-mud-weight]
  has-outcome: success
case-137:
  has-task: solve-instability-problem
  has-well-section-position: in-overburden-section
  lithology: rock-salt
  inclination: 27.7
  dogleg-severity: 7.51
  annular-hydraulic-diameter: 7.04
  reservoir-depletion: n/a
  leak-off-margin: 0.0287
  pump-rate: normal-pump-rate
  running-in-speed: 3.42
  pulling-speed: n/a
  mud-type: water-based-mud
  mud-density: 1.29
  viscosity: 29.7
  yield-point: 28.2
  mud-solids-content: 11
  filtrate-volume: 6.1
  pump-pressure: normal-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [chloride-increase]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: chloride-increase', '5: high-torque']
  has-failure: salt-creep
  has-repair-activity: [spotted-fresh-water-pill, increased-mud-weight, reamed-tight-interval]
  has-outcome: success
case-138:
  has-task: solve-drillstring-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 1890
  lithology: karstified-carbonate
  inclination: 63.9
  dogleg-severity: 27.5
  reservoir-depletion: n/a
  leak-off-margin: 0.169
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.298
  mud-type: oil-based-mud
  mud-density: 1.13
  viscosity: 25.4
  yield-point: 18.8
  filtrate-volume: 16.2
  pump-pressure: low-pump-pressure
  torque: high-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  string-movement: normal-string-movement
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [weak-mwd-signal]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: weak-mwd-signal', '2: high-torque', '9: low-pump-pressure']
  has-failure: drillstring-washout
  has-repair-activity: [checked-surface-lines, replaced-washed-out-joint]
  has-outcome: success
case-139:
  has-task: solve-drillstring-problem
  has-activity: [drilling-ahead, circulating]
  has-depth-of-occurrence: 4210
  has-well-section-position: just-below-casing-shoe
  lithology: reactive-shale
  dogleg-severity: 6.43
  annular-hydraulic-diameter: 6.69
  reservoir-depletion: n/a
  leak-off-margin: 0.0608
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 1.63
  mud-type: water-based-mud
  viscosity: 17.8
  yield-point: 16.7
  mud-solids-content: 14.5
  filtrate-volume: 7.77
  pump-pressure: high-pump-pressure
  torque: erratic-torque
  rate-of-penetration: low-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  shaker-returns: sticky-cuttings
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [string-vibration]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: sticky-cuttings', '4: high-pump-pressure', '6: low-rop']
  has-failure: bit-balling
  has-repair-activity: [pumped-detergent-pill, added-shale-inhibitor, changed-rotary-speed]
  has-outcome: success
case-140:
  has-task: solve-lc-problem
  has-depth-of-occurrence: 1290
  inclination: 75.5
  dogleg-severity: 3.06
  annular-hydraulic-diameter: 7.77
  reservoir-depletion: n/a
  leak-off-margin: 0.25
  running-in-speed: n/a
  pulling-speed: normal-pulling-speed
  stands-still-time: 0.45
  mud-type: water-based-mud
  mud-density: 1.2
  viscosity: 30.6
  yield-point: 26.5
  mud-solids-content: 11.4
  filtrate-volume: 7.3
  pump-pressure: normal-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: connection-gas
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull]
  loss-when-pump-off: decreasing-loss-when-pump-off
  final-pit-volume-loss: 60
  lc-repair-time: 2.71
  has-events: ['0: decreasing-loss-when-pump-off', '3: reduced-return-flow', '6: pit-loss']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, pooh-to-casing-shoe, waited-<1h, reduced-pump-rate, increased-pump-rate-stepwise, reduced-mud-weight]
  has-outcome: success
case-141:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead]
  has-depth-of-occurrence: 1990
  has-well-section-position: in-reservoir-section
  inclination: 71
  dogleg-severity: 8.15
  annular-hydraulic-diameter: 6.09
  reservoir-depletion: 0.347
  leak-off-margin: 0.131
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  mud-type: water-based-mud
  mud-density: 1.49
  viscosity: 15.7
  mud-solids-content: 21.2
  filtrate-volume: 5.1
  pump-pressure: normal-pump-pressure
  torque: erratic-torque
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  initial-loss: partial-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 41.2
  lc-repair-time: 12.8
  has-events: ['0: continuing-loss-when-pump-off', '0: erratic-torque', '4: partial-initial-loss', '11: mud-level-falls', '15: reduced-return-flow', '17: pit-loss']
  has-failure: natural-fracture-lc
  has-repair-activity: [filled-annulus, reduced-pump-rate, pumped-coarse-lcm-pill]
  has-outcome: success
case-142:
  has-task: solve-lc-problem
  has-depth-of-occurrence: 1720
  has-well-section-position: in-overburden-section
  lithology: permeable-sandstone
  inclination: 77.5
  dogleg-severity: 8.34
  annular-hydraulic-diameter: 4.4
  reservoir-depletion: n/a
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  stands-still-time: 0.338
  mud-type: oil-based-mud
  yield-point: 28.3
  mud-solids-content: 23.3
  filtrate-volume: 5.83
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  shaker-returns: normal-cuttings
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  loss-when-pump-off: decreasing-loss-when-pump-off
  lc-repair-time: 1.19
  has-events: ['0: seepage-initial-loss', '10: pit-loss', '14: reduced-return-flow']
  has-failure: permeable-formation-lc
  has-repair-activity: [added-fine-lcm]
  has-outcome: success
case-143:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  lithology: karstified-carbonate
  inclination: 64.7
  annular-hydraulic-diameter: 1.35
  reservoir-depletion: n/a
  leak-off-margin: 0.244
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.424
  mud-type: water-based-mud
  mud-density: 1.22
  filtrate-volume: 13.9
  pump-pressure: normal-pump-pressure
  rate-of-penetration: drilling-break
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [string-vibration]
  initial-loss: complete-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 79.9
  has-events: ['0: continuing-loss-when-pump-off', '1: complete-initial-loss', '1: mud-level-falls', '7: drilling-break', '13: reduced-return-flow', '15: pit-loss']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, pumped-numerous-lcm-pills, drilled-with-mud-cap]
  has-outcome: success
case-144:
  has-task: solve-lc-problem
  has-activity: [tripping-in]
  has-depth-of-occurrence: 5360
  has-well-section-position: in-reservoir-section
  lithology: reactive-shale
  dogleg-severity: 2.63
  annular-hydraulic-diameter: 6.81
  reservoir-depletion: 0.0352
  leak-off-margin: 0.0695
  pump-rate: normal-pump-rate
  running-in-speed: 2.47
  pulling-speed: n/a
  mud-density: 1.4
  viscosity: 28.5
  yield-point: 15.2
  filtrate-volume: 5.82
  pump-pressure: normal-pump-pressure
  torque: high-torque
  rate-of-penetration: n/a
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  shaker-returns: few-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot]
  initial-loss: complete-initial-loss
  lc-repair-time: 18.4
  has-events: ['0: high-torque', '15: tight-spot', '68: complete-initial-loss', '71: pit-loss', '73: reduced-return-flow']
  has-failure: induced-fracture-lc
  has-repair-activity: [stopped-pumps, filled-annulus, pooh-to-casing-shoe, waited-<1h, reduced-pump-rate, increased-pump-rate-stepwise, pumped-numerous-lcm-pills, set-and-squeezed-balanced-cement-plug, circulated-hole-clean, reduced-mud-weight, reamed-tight-interval, reduced-tripping-speed]
  has-outcome: success
case-145:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead, circulating]
  has-well-section-position: in-overburden-section
  dogleg-severity: 7.32
  reservoir-depletion: n/a
  leak-off-margin: 0.0933
  pump-rate: normal-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.456
  mud-density: 1.38
  viscosity: 22.3
  yield-point: 29.5
  mud-solids-content: 11.9
  filtrate-volume: 4.83
  pump-pressure: normal-pump-pressure
  torque: erratic-torque
  rate-of-penetration: normal-rop
  return-flow: reduced-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  string-movement: normal-string-movement
  shut-in-drillpipe-pressure: n/a
  initial-loss: complete-initial-loss
  loss-when-pump-off: continuing-loss-when-pump-off
  final-pit-volume-loss: 136
  lc-repair-time: 15.8
  has-events: ['0: complete-initial-loss', '3: continuing-loss-when-pump-off', '9: erratic-torque', '11: reduced-return-flow']
  has-failure: natural-fracture-lc
  has-repair-activity: [reduced-pump-rate, pumped-coarse-lcm-pill, pumped-numerous-lcm-pills]
  has-outcome: failure
  status: failed
case-146:
  has-task: solve-lc-problem
  has-activity: [drilling-ahead]
  has-well-section-position: in-overburden-section
  inclination: 72.5
  dogleg-severity: 7.57
  reservoir-depletion: n/a
  leak-off-margin: 0.178
  pump-rate: high-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.24
  mud-type: oil-based-mud
  mud-density: 1.39
  viscosity: 9.96
  yield-point: 21.4
  mud-solids-content: 16.7
  filtrate-volume: 7.24
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: normal-rop
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: trip-gas
  shaker-returns: normal-cuttings
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  initial-loss: seepage-initial-loss
  loss-when-pump-off: decreasing-loss-when-pump-off
  final-pit-volume-loss: 83.4
  lc-repair-time: 3.73
  has-events: ['0: seepage-initial-loss', '2: reduced-return-flow', '9: pit-loss']
  has-failure: permeable-formation-lc
  has-repair-activity: [added-fine-lcm]
  has-outcome: success
case-147:
  has-task: solve-lc-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 2490
  lithology: karstified-carbonate
  inclination: 33.5
  dogleg-severity: 3.22
  annular-hydraulic-diameter: 8.68
  reservoir-depletion: n/a
  leak-off-margin: 0.178
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.199
  mud-type: oil-based-mud
  mud-density: 1.31
  viscosity: 19.4
  mud-solids-content: 8.25
  filtrate-volume: 7.8
  return-flow: reduced-return-flow
  pit-volume: pit-loss
  gas-reading: normal-gas-reading
  shaker-returns: few-cuttings
  string-movement: normal-string-movement
  well-when-static: mud-level-falls
  shut-in-drillpipe-pressure: n/a
  initial-loss: complete-initial-loss
  final-pit-volume-loss: 26.9
  has-events: ['0: complete-initial-loss', '8: pit-loss', '13: reduced-return-flow', '15: mud-level-falls']
  has-failure: cavernous-formation-lc
  has-repair-activity: [filled-annulus, pooh-to-casing-shoe, pumped-numerous-lcm-pills, drilled-with-mud-cap]
  has-outcome: success
case-148:
  has-task: solve-stuck-pipe-problem
  has-activity: [drilling-ahead, circulating]
  has-well-section-position: in-overburden-section
  lithology: permeable-sandstone
  inclination: 74.2
  annular-hydraulic-diameter: 5.97
  reservoir-depletion: n/a
  leak-off-margin: 0.234
  pump-rate: high-pump-rate
  running-in-speed: n/a
  pulling-speed: n/a
  stands-still-time: 0.225
  mud-type: oil-based-mud
  mud-density: 1.37
  viscosity: 23.5
  yield-point: 14.9
  filtrate-volume: 16.3
  pump-pressure: high-pump-pressure
  torque: high-torque
  rate-of-penetration: normal-rop
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  gas-reading: normal-gas-reading
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: high-torque', '12: overpull']
  has-failure: differential-sticking
  has-repair-activity: [spotted-pipe-release-pill, jarred-down, added-fluid-loss-additive, kept-string-moving]
  has-outcome: success
case-149:
  has-task: solve-stuck-pipe-problem
  has-activity: [tripping-out]
  has-depth-of-occurrence: 2730
  has-well-section-position: in-reservoir-section
  lithology: permeable-sandstone
  dogleg-severity: 17.9
  annular-hydraulic-diameter: 7.37
  reservoir-depletion: 0.0577
  leak-off-margin: 0.18
  pump-rate: high-pump-rate
  running-in-speed: n/a
  pulling-speed: high-pulling-speed
  stands-still-time: 0.172
  mud-type: oil-based-mud
  mud-density: 1.33
  viscosity: 18.9
  yield-point: 7.65
  mud-solids-content: 17.3
  filtrate-volume: 7.93
  pump-pressure: high-pump-pressure
  rate-of-penetration: n/a
  return-flow: normal-return-flow
  pit-volume: normal-pit-volume
  string-movement: string-free-downward-only
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [tight-spot, overpull, hole-fill-on-bottom]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: string-free-downward-only', '7: overpull', '12: tight-spot']
  has-failure: key-seating
  has-repair-activity: [jarred-down, ran-key-seat-wiper]
  has-outcome: success
case-150:
  has-task: solve-stuck-pipe-problem
  has-activity: [circulating]
  has-depth-of-occurrence: 770
  has-well-section-position: just-below-casing-shoe
  lithology: karstified-carbonate
  inclination: 45.2
  dogleg-severity: 9.98
  reservoir-depletion: n/a
  leak-off-margin: 0.114
  running-in-speed: n/a
  pulling-speed: n/a
  mud-type: oil-based-mud
  mud-density: 1.36
  viscosity: 24.7
  yield-point: 18.5
  mud-solids-content: 19.3
  filtrate-volume: 11.4
  pump-pressure: normal-pump-pressure
  torque: normal-torque
  rate-of-penetration: normal-rop
  return-flow: reduced-return-flow
  gas-reading: normal-gas-reading
  shaker-returns: normal-cuttings
  well-when-static: normal-static-well
  shut-in-drillpipe-pressure: n/a
  has-observable-parameter: [overpull]
  initial-loss: n/a
  loss-when-pump-off: n/a
  final-pit-volume-loss: n/a
  lc-repair-time: n/a
  has-events: ['0: overpull', '9: reduced-return-flow']
  has-failure: cuttings-pack-off
  has-repair-activity: [bled-off-pressure, jarred-down, increased-pump-rate-stepwise, circulated-hole-clean]
  has-outcome: success
