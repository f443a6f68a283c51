description: Causes of incidents on gas transmission pipelines, for PHMSA's public incident file.

# The file holds only incidents, so a strength is a chance given that an incident was reported.
only-declared: true  # Most other columns of the file are filled in after the event.

concepts:
  # Causes, and how each shows itself
  incident-cause: {}
  outside-force: {subclass-of: incident-cause}
  corrosion:
    description: The wall thins until it leaks or bursts.
    synonyms: [corroded, pitting, rusted]
    severity: 0.8
    subclass-of: incident-cause
    causes:
      leak: 0.65
      rupture: 0.25
      pinhole-leak: 0.55
      noticed-by-public: 0.2
      noticed-by-air-patrol: 0.1
      noticed-by-ground-patrol: 0.1
  excavation-damage:
    description: Digging equipment strikes the line, usually with people close by.
    synonyms: [dig-in, line strike]
    severity: 0.9
    subclass-of: outside-force
    causes:
      mechanical-puncture: 0.75
      noticed-by-damaging-party: 0.5
      noticed-by-emergency-responder: 0.15
      facility-shut-down: 0.6
  incorrect-operation:
    description: The operator's staff or contractor did the wrong thing.
    synonyms: [human error, operator error, procedure was not followed, inadvertently]
    severity: 0.6
    subclass-of: incident-cause
    causes: {other-release: 0.55, noticed-by-local-personnel: 0.6, gas-ignited: 0.2}
  material-or-equipment-failure:
    description: Pipe, weld or equipment fails in normal service.
    synonyms: [equipment failure, material failure]
    severity: 0.7
    subclass-of: incident-cause
    causes: {noticed-by-local-personnel: 0.35, noticed-by-scada: 0.25}
  natural-force-damage:
    description: Ground, water or weather loads the facility beyond its design.
    severity: 0.7
    subclass-of: outside-force
    causes: {leak: 0.35, other-release: 0.3, rupture: 0.15}
  other-outside-force-damage:
    description: Vehicles, vessels, fire or vandals damage the facility.
    severity: 0.7
    subclass-of: outside-force
    causes:
      mechanical-puncture: 0.3
      noticed-by-emergency-responder: 0.25
      noticed-by-damaging-party: 0.15
      gas-ignited: 0.15
  all-other-causes: {severity: 0.5, subclass-of: incident-cause}

  # PHMSA's subcauses, with the words that a narrative would use
  external-corrosion:
    subclass-of: corrosion
    synonyms: [external metal loss, external pitting, atmospheric corrosion]
  internal-corrosion:
    subclass-of: corrosion
    synonyms: [internal metal loss, internal pitting, microbiologically influenced corrosion]
  third-party-excavation-damage:
    subclass-of: excavation-damage
    synonyms: [third party excavator, third party contractor, drain tile, farmer, plow]
  operator-excavation-damage:
    subclass-of: excavation-damage
    synonyms: [first party damage, second party damage]
  previous-excavation-damage:
    subclass-of: excavation-damage
    synonyms: [previous third party damage, latent third party damage]
  damage-by-operator: {subclass-of: incorrect-operation, synonyms: [damaged during maintenance]}
  incorrect-installation:
    subclass-of: incorrect-operation
    synonyms: [improperly installed, installed incorrectly, not properly tightened]
  incorrect-valve-position:
    subclass-of: incorrect-operation
    synonyms: [left open, left closed, wrong valve, wrong position]
  incorrect-equipment: {subclass-of: incorrect-operation, synonyms: [wrong part, wrong size]}
  equipment-overpressured:
    subclass-of: incorrect-operation
    synonyms: [overpressured, over pressured]
  other-incorrect-operation: {subclass-of: incorrect-operation}
  pipe-or-weld-failure: {subclass-of: material-or-equipment-failure}
  construction-related-failure:
    subclass-of: pipe-or-weld-failure
    synonyms: [construction defect, original construction, wrinkle bend]
  manufacturing-related-failure:
    subclass-of: pipe-or-weld-failure
    synonyms: [manufacturing defect, hard spot, lamination]
  environmental-cracking:
    subclass-of: pipe-or-weld-failure
    synonyms: [stress corrosion cracking, scc, hydrogen cracking, hydrogen embrittlement]
  component-failure: {subclass-of: material-or-equipment-failure}
  control-or-relief-malfunction:
    subclass-of: component-failure
    synonyms: [malfunction, malfunctioned, failed open, failed to reseat, stuck open]
  compressor-failure:
    subclass-of: component-failure
    synonyms: [compressor cylinder, piston rod, crankcase]
  loose-tubing-or-fitting:
    subclass-of: component-failure
    synonyms: [loose fitting, tubing failure, ferrule]
  threaded-connection-failure:
    subclass-of: component-failure
    synonyms: [threaded nipple, threaded connection, stripped threads]
  non-threaded-connection-failure:
    subclass-of: component-failure
    synonyms: [gasket, o-ring, mechanical coupling]
  equipment-body-failure:
    subclass-of: component-failure
    synonyms: [cracked valve body, casting defect]
  other-equipment-failure: {subclass-of: component-failure}
  earth-movement:
    subclass-of: natural-force-damage
    synonyms: [landslide, land movement, ground movement, subsidence, earthquake]
  heavy-rains-or-floods:
    subclass-of: natural-force-damage
    synonyms: [flood, flooding, heavy rain, high water, scour]
  high-winds: {subclass-of: natural-force-damage, synonyms: [hurricane, tornado, tropical storm]}
  lightning: {subclass-of: natural-force-damage, synonyms: [lightning strike, thunderstorm]}
  extreme-temperature:
    subclass-of: natural-force-damage
    synonyms: [cold weather, freezing, froze, frozen, frost heave]
  snow-or-ice-load: {subclass-of: natural-force-damage, synonyms: [falling ice, snow accumulation]}
  other-natural-force-damage: {subclass-of: natural-force-damage}
  vehicle-impact:
    subclass-of: other-outside-force-damage
    synonyms: [vehicle, motorist, driver, mower, lost control]
  fishing-or-maritime-activity:
    subclass-of: other-outside-force-damage
    synonyms: [shrimp boat, trawler, barge, tugboat]
  vessel-adrift: {subclass-of: other-outside-force-damage, synonyms: [anchor drag, adrift]}
  electrical-arcing:
    subclass-of: other-outside-force-damage
    synonyms: [arcing, power line, fault current]
  nearby-fire-or-explosion:
    subclass-of: other-outside-force-damage
    synonyms: [wildfire, grass fire, brush fire]
  intentional-damage:
    subclass-of: other-outside-force-damage
    synonyms: [vandalism, sabotage, bullet, gunshot, theft]
  previous-mechanical-damage: {subclass-of: other-outside-force-damage, synonyms: [old dent]}
  miscellaneous-outside-force: {subclass-of: other-outside-force-damage}
  miscellaneous-cause: {subclass-of: all-other-causes}
  unknown-cause:
    subclass-of: all-other-causes
    synonyms: [cause is unknown, could not be determined, undetermined]

  # Mechanisms, which no column records
  coating-breakdown:
    description: The coating cracks or lifts, and lets ground water reach the steel.
    synonyms: [disbonded coating, coating holiday, coating damage]
    causes: {unprotected-steel: 0.7, crack-growth-under-coating: 0.25}
  unprotected-steel:
    description: Neither coating nor cathodic protection keeps the steel from corroding.
    synonyms: [shielding, inadequate cathodic protection, shorted casing]
    causes: {corrosion: 0.8}
  standing-liquids:
    description: Water, with carbon dioxide or bacteria in it, lies in the bottom of the pipe.
    synonyms: [dead leg, low spot, bacteria]
    causes: {corrosion: 0.85}
  crack-growth-under-coating:
    description: Cracks grow in highly stressed steel. PHMSA counts this as material failure.
    causes: {material-or-equipment-failure: 0.9, rupture: 0.6}
  seam-flaw:
    synonyms: [hook crack, cold weld]
    causes: {material-or-equipment-failure: 0.85, pipe-seam: 0.9, crack: 0.35, rupture: 0.35}
  girth-weld-flaw:
    synonyms: [incomplete penetration, lack of fusion, weld defect]
    causes: {material-or-equipment-failure: 0.85, leak: 0.7, crack: 0.55}
  spurious-venting:
    description: A relief or blowdown valve opens because its controls fail.
    synonyms: [relief valve lifted, relief valve opened, false signal, solenoid]
    causes:
      material-or-equipment-failure: 0.9
      other-release: 0.8
      large-release: 0.6
      gas-did-not-ignite: 0.9
      facility-kept-running: 0.4
  loss-of-pressure-control:
    synonyms: [regulator failed]
    causes:
      material-or-equipment-failure: 0.7
      above-maop-within-allowance: 0.25
      above-maop-allowance: 0.15
      other-release: 0.6
  vibration-fatigue:
    synonyms: [vibration, fatigue]
    causes: {material-or-equipment-failure: 0.9, leak: 0.6, connection-leak: 0.35, crack: 0.3}
  seal-wear:
    synonyms: [worn seal, packing failure]
    causes: {material-or-equipment-failure: 0.9, leak: 0.8, seal-or-packing-leak: 0.7}
  hands-on-work:
    description: Staff open, purge, pig or tap the system while it holds gas.
    synonyms: [pigging, purging]
    causes: {incorrect-operation: 0.7}
  digging-within-reach:
    description: Someone digs, ploughs or bores as deep as the pipe lies.
    synonyms: [excavator, backhoe, trackhoe, bulldozer, trencher, directional drill, one call]
    causes: {excavation-damage: 0.9}
  exposure-to-traffic:
    description: Vehicles or vessels can reach the facility.
    causes: {other-outside-force-damage: 0.8}
  exposure-to-weather: {causes: {natural-force-damage: 0.8}}
  ground-or-water-load:
    description: Moving soil or water bends the pipe, which tends to part at a girth weld.
    synonyms: [bending stress, unsupported span]
    causes: {natural-force-damage: 0.85, crack: 0.3, rupture: 0.35}

  # Where
  ONSHORE_STATE_ABBREVIATION: {description: The state; blank offshore.}
  northeastern-state:
    has-subclass: [connecticut, maine, massachusetts, new-hampshire, new-jersey, new-york,
      rhode-island, vermont, delaware, maryland, district-of-columbia]
  appalachian-state:
    has-subclass: [kentucky, ohio, pennsylvania, tennessee, virginia, west-virginia]
  southeastern-state: {has-subclass: [florida, georgia, north-carolina, south-carolina]}
  gulf-coast-state: {has-subclass: [alabama, florida, louisiana, mississippi, texas]}
  midwestern-state:
    has-subclass: [illinois, indiana, iowa, michigan, minnesota, missouri, ohio, wisconsin]
  plains-state: {has-subclass: [arkansas, kansas, nebraska, north-dakota, oklahoma, south-dakota]}
  mountain-state:
    has-subclass: [arizona, colorado, idaho, montana, nevada, new-mexico, utah, wyoming]
  pacific-state: {has-subclass: [alaska, california, hawaii, oregon, washington]}

  offshore: {synonyms: [gulf of mexico]}
  LOCATION_TYPE: {tested-by: site-visit}
  operator-property: {causes: {hands-on-work: 0.1, noticed-by-local-personnel: 0.25}}
  right-of-way: {causes: {digging-within-reach: 0.2, noticed-by-public: 0.2}}
  INCIDENT_AREA_TYPE: {tested-by: site-visit}
  aboveground:
    synonyms: [above ground]
    causes: {exposure-to-weather: 0.1, exposure-to-traffic: 0.1}
  underground:
    synonyms: [buried]
    causes: {digging-within-reach: 0.15, unprotected-steel: 0.15}
  INCIDENT_AREA_SUBTYPE: {tested-by: site-visit}
  covered-pipe: {has-subclass: [under-soil, under-pavement]}
  exposed-pipe: {has-subclass: [exposed-by-excavation, exposed-by-loss-of-cover, in-open-ditch]}
  enclosed-space: {has-subclass: [in-vault, inside-building, inside-other-enclosure]}
  exposed-by-excavation: {causes: {digging-within-reach: 0.7}}
  exposed-by-loss-of-cover: {causes: {ground-or-water-load: 0.6}}
  soil-air-interface: {causes: {coating-breakdown: 0.4}}
  DEPTH_OF_COVER: {tested-by: depth-survey}
  very-shallow-cover: {causes: {digging-within-reach: 0.45}}
  shallow-cover: {causes: {digging-within-reach: 0.3}}
  CROSSING:
    description: Whether the line crosses a road, a railway or water there.
    tested-by: site-visit
  at-crossing:
    synonyms: [road crossing, river crossing, creek crossing, railroad crossing]
    causes: {ground-or-water-load: 0.15, unprotected-steel: 0.15}
  CLASS_LOCATION_TYPE:
    description: From 1, open country or offshore, to 4, tall buildings.
    tested-by: records-review
  sparsely-settled: {has-subclass: [class-1-location, class-2-location]}
  densely-settled: {has-subclass: [class-3-location, class-4-location]}
  class-3-location: {causes: {digging-within-reach: 0.15}}
  class-4-location: {causes: {digging-within-reach: 0.2}}

  # Parts of the system
  pipeline-route: {has-subclass: [onshore-pipeline, offshore-pipeline]}
  station: {has-subclass: [compressor-station, metering-station]}
  offshore-facility: {has-subclass: [offshore-pipeline, offshore-platform]}
  storage-facility: {has-subclass: [aboveground-storage, belowground-storage]}
  compressor-station: {causes: {spurious-venting: 0.35, vibration-fatigue: 0.2, hands-on-work: 0.1}}
  metering-station:
    synonyms: [meter station, regulator station, town border station]
    causes: {loss-of-pressure-control: 0.3, spurious-venting: 0.25, exposure-to-traffic: 0.15}
  offshore-pipeline:
    description: It often carries wet gas, straight from the wells.
    synonyms: [subsea]
    causes: {standing-liquids: 0.5, exposure-to-traffic: 0.15}
  offshore-platform: {causes: {standing-liquids: 0.2, exposure-to-weather: 0.15}}
  belowground-storage: {synonyms: [storage field, storage well], causes: {standing-liquids: 0.25}}

  # Items
  ITEM_INVOLVED: {description: The item that failed., tested-by: site-visit}
  pipe-or-weld: {has-subclass: [line-pipe, weld-or-fusion, repair-sleeve-or-clamp]}
  flow-control-equipment: {has-subclass: [valve, regulator-or-control-valve, esd-system]}
  process-equipment:
    has-subclass: [compressor-unit, cooler-or-heater, liquid-removal-equipment, odorization-system]
  liquid-removal-equipment:
    has-subclass: [dehydrator-or-scrubber, filter-or-separator, pulsation-bottle-or-drip]
  measuring-equipment: {has-subclass: [gas-meter, instrumentation]}
  small-bore-piping: {has-subclass: [tubing, drain-line]}
  fitting: {has-subclass: [flange-assembly, tap-fitting]}
  maintenance-equipment: {has-subclass: [pig-trap, hot-tap-equipment]}
  line-pipe: {causes: {unprotected-steel: 0.2, standing-liquids: 0.1, digging-within-reach: 0.25}}
  weld-or-fusion:
    synonyms: [girth weld, fillet weld, butt weld]
    causes: {girth-weld-flaw: 0.65, ground-or-water-load: 0.25}
  valve: {causes: {spurious-venting: 0.5, seal-wear: 0.15, hands-on-work: 0.15}}
  regulator-or-control-valve:
    synonyms: [regulator, control valve]
    causes: {loss-of-pressure-control: 0.6, spurious-venting: 0.3}
  esd-system:
    synonyms: [emergency shutdown, esd]
    causes: {spurious-venting: 0.8, hands-on-work: 0.15}
  compressor-unit: {causes: {vibration-fatigue: 0.5, seal-wear: 0.3}}
  dehydrator-or-scrubber: {synonyms: [dehydrator, scrubber], causes: {standing-liquids: 0.2}}
  filter-or-separator: {synonyms: [separator, strainer], causes: {seal-wear: 0.3}}
  pulsation-bottle-or-drip: {synonyms: [drip], causes: {standing-liquids: 0.5}}
  instrumentation: {synonyms: [transmitter], causes: {spurious-venting: 0.5}}
  tubing: {causes: {vibration-fatigue: 0.6}}
  drain-line: {causes: {standing-liquids: 0.3, vibration-fatigue: 0.25}}
  flange-assembly: {synonyms: [flange], causes: {seal-wear: 0.65}}
  hot-tap-equipment: {synonyms: [hot tap], causes: {hands-on-work: 0.5}}
  pig-trap: {synonyms: [pig launcher, pig receiver], causes: {hands-on-work: 0.45, seal-wear: 0.35}}

  # The pipe
  MATERIAL_INVOLVED: {tested-by: records-review}
  plastic: {synonyms: [polyethylene pipe], causes: {digging-within-reach: 0.5}}
  INSTALLATION_YEAR: {tested-by: records-review}
  installed-before-1940:
    description: Often laid bare, and left for years without cathodic protection.
    causes: {unprotected-steel: 0.25, girth-weld-flaw: 0.1}
  installed-1940-to-1969: {causes: {coating-breakdown: 0.2}}
  PIPE_TYPE: {description: Where in the pipe the failure began., tested-by: failure-examination}
  pipe-seam: {synonyms: [longitudinal seam, long seam, seam weld]}
  PIPE_DIAMETER: {tested-by: records-review}
  very-small-diameter: {causes: {digging-within-reach: 0.2, exposure-to-traffic: 0.15}}
  small-diameter: {causes: {digging-within-reach: 0.2}}
  large-diameter: {causes: {very-large-release: 0.3}}
  PIPE_WALL_THICKNESS: {tested-by: wall-thickness-gauging}
  thin-wall: {causes: {mechanical-puncture: 0.2}}
  PIPE_SMYS: {description: Specified minimum yield strength., tested-by: records-review}
  PIPE_SEAM_TYPE: {tested-by: records-review}
  erw-seam:
    synonyms: [erw, electric resistance welded]
    has-subclass: [high-frequency-erw, low-frequency-erw, unknown-frequency-erw]
  arc-welded-seam:
    has-subclass: [double-submerged-arc-welded, single-submerged-arc-welded, spiral-welded]
  furnace-welded-seam: {has-subclass: [lap-welded, furnace-butt-welded, continuous-welded]}
  vintage-seam:
    description: Made by a process since given up for its weak bond line.
    has-subclass: [low-frequency-erw, flash-welded, lap-welded, furnace-butt-welded]
  low-frequency-erw: {causes: {seam-flaw: 0.2}}
  flash-welded: {causes: {seam-flaw: 0.15}}
  lap-welded: {causes: {seam-flaw: 0.2}}
  furnace-butt-welded: {causes: {seam-flaw: 0.15}}
  PIPE_COATING_TYPE: {tested-by: records-review}
  bituminous-coating: {has-subclass: [coal-tar-coating, asphalt-coating]}
  epoxy-based-coating: {has-subclass: [epoxy-coating, field-applied-epoxy]}
  shielding-coating:
    description: Once it lifts, it keeps the protective current from the steel.
    has-subclass: [tape-coating, extruded-polyethylene, polyolefin-coating]
  coal-tar-coating: {synonyms: [coal tar], causes: {coating-breakdown: 0.25}}
  asphalt-coating: {causes: {coating-breakdown: 0.35}}
  tape-coating: {synonyms: [tape wrap], causes: {coating-breakdown: 0.45}}
  epoxy-coating: {synonyms: [fusion bonded epoxy, fbe]}
  bare-pipe: {synonyms: [uncoated], causes: {unprotected-steel: 0.5}}

  # Pressure
  ACCIDENT_PSIG: {description: Gauge pressure at the failure., tested-by: scada-review}
  MOP_PSIG: {description: Maximum allowable operating pressure (MAOP)., tested-by: records-review}
  ACCIDENT_PRESSURE: {tested-by: scada-review}
  above-maop:
    synonyms: [exceeded maop]
    has-subclass: [above-maop-within-allowance, above-maop-allowance]

  # What happened
  RELEASE_TYPE: {tested-by: site-visit}
  loss-of-wall: {has-subclass: [rupture, mechanical-puncture]}
  leak: {synonyms: [leaking, bubbles]}
  rupture:
    synonyms: [ruptured, burst, crater]
    causes:
      very-large-release: 0.5
      facility-shut-down: 0.9
      gas-ignited: 0.3
      noticed-by-scada: 0.35
  mechanical-puncture: {synonyms: [punctured, puncture], causes: {facility-shut-down: 0.6}}
  other-release:
    description: Mostly gas let out through a relief or blowdown valve.
    synonyms: [venting, vented]
  LEAK_TYPE: {tested-by: failure-examination}
  through-wall-leak: {has-subclass: [pinhole-leak, crack]}
  joint-leak: {has-subclass: [connection-leak, seal-or-packing-leak]}
  pinhole-leak: {synonyms: [pinhole, pin hole]}
  crack: {synonyms: [cracked]}
  UNINTENTIONAL_RELEASE: {description: Gas lost., tested-by: gas-loss-calculation}
  gas-ignited:
    synonyms: [caught fire, flash fire]
    causes: {noticed-by-emergency-responder: 0.25, facility-shut-down: 0.7}
  gas-did-not-ignite: {synonyms: [no ignition, no fire]}
  ACCIDENT_IDENTIFIER: {description: Who or what first noticed the incident.}
  noticed-in-control-room: {has-subclass: [noticed-by-controller, noticed-by-scada]}
  noticed-by-inspection:
    has-subclass: [noticed-by-air-patrol, noticed-by-ground-patrol, noticed-by-test]
  noticed-by-outsider:
    has-subclass: [noticed-by-public, noticed-by-emergency-responder, noticed-by-damaging-party]
  noticed-by-scada: {synonyms: [scada alarm]}
  noticed-by-air-patrol: {synonyms: [aerial patrol]}

  # Tests
  site-visit: {}
  records-review: {description: Look in the operator's construction and operating records.}
  scada-review: {description: Read the control system's pressure history.}
  depth-survey: {description: Locate the pipe and probe down to it.}
  wall-thickness-gauging: {description: Measure the wall by ultrasound.}
  failure-examination: {description: Expose the failed part and examine it closely.}
  gas-loss-calculation:
    description: Work out the volume from the opening, the pressure and the time.
