description: General failure modes of rotating, hydraulic, electrical and mobile plant.

concepts:
  # Mechanical fault
  mechanical fault:
    description: A moving part is worn, loose, out of line or broken.
  bearing failure:
    description: >-
      A bearing is noisy, rough, running hot or collapsed. It rumbles, grinds or has play in it.
    synonyms: [bad bearing, noisy bearing, collapsed bearing, worn bearing, noisy brg]
    subclass-of: mechanical fault
    severity: 0.6
    causes: {grinding noise: 0.8, hot bearing: 0.7, vibration: 0.6, metal in the oil: 0.3}
    tested-by: listen to the bearing and feel it for heat and play
    treated-by: replace the bearing
  misalignment:
    description: >-
      The shafts or pulleys are out of line, so the machine shakes and eats couplings. Needs
      realigning.
    synonyms: [out of alignment, soft foot, bent shaft]
    subclass-of: mechanical fault
    severity: 0.3
    causes: {vibration: 0.8, hot bearing: 0.3}
    tested-by: check the alignment with a laser or dial gauges
    treated-by: shim and realign the shafts
  unbalance:
    description: >-
      A fan, rotor or impeller is out of balance from build-up or a lost weight, and shakes more as
      it speeds up.
    synonyms: [imbalance, out of balance]
    subclass-of: mechanical fault
    severity: 0.3
    causes: {vibration: 0.95}
    tested-by: measure the vibration at running speed
    treated-by: clean and balance the rotor
  loose or broken bolts:
    description: >-
      Bolts, nuts, studs or mounts have come loose, sheared, stripped or gone missing. Needs
      tightening.
    synonyms: [loose bolts, broken bolts, missing bolts, sheared studs, stripped thread]
    subclass-of: mechanical fault
    severity: 0.4
    causes: {rattling: 0.7, vibration: 0.5, knocking: 0.3}
    tested-by: check the torque of the bolts
    treated-by: replace the damaged bolts and torque them all
  coupling or shaft failure:
    description: >-
      A coupling, drive shaft, key, spline or universal joint is worn or has snapped. The motor runs
      but nothing turns.
    synonyms: [broken shaft, worn coupling, sheared key, worn uni joint]
    subclass-of: mechanical fault
    severity: 0.6
    causes: {loss of drive: 0.7, knocking: 0.5, vibration: 0.4}
    tested-by: "lock out, and rock the shaft to feel for backlash"
    treated-by: replace the coupling or shaft
  gearbox failure:
    description: >-
      A gearbox, transmission or final drive whines, jumps out of gear or has chipped teeth.
    synonyms: [stripped gears, noisy gearbox, final drive failure, transmission fault, noisy gbox]
    subclass-of: mechanical fault
    severity: 0.7
    causes: {whining: 0.7, metal in the oil: 0.8, loss of drive: 0.4, grinding noise: 0.4}
    tested-by: look at the magnetic plug and the gear teeth
    treated-by: overhaul or change out the gearbox
  belt or chain failure:
    description: >-
      A drive belt, fan belt or chain is slack, slipping, frayed, thrown or snapped, or its pulley
      or tensioner is worn.
    synonyms: [slipping belt, broken belt, stretched chain]
    subclass-of: mechanical fault
    severity: 0.3
    causes: {squealing: 0.7, loss of drive: 0.6}
    tested-by: check the belt or chain for tension and wear
    treated-by: replace and tension the belt or chain
  worn pins and bushes:
    description: >-
      Pins, bushes and linkages are worn or flogged out, or a pin has walked out or lost its keeper.
      The joint is sloppy.
    synonyms: [worn bushing, broken pin, worn linkage]
    subclass-of: mechanical fault
    severity: 0.3
    causes: {excess play: 0.9, knocking: 0.5}
    tested-by: lever the joint and measure the play
    treated-by: [replace the pins and bushes, line bore the joint if it is oval]
  brake or clutch fault:
    description: >-
      The brakes or clutch slip, drag, will not hold or will not release. Pads, discs or linings are
      worn.
    synonyms: [brakes not holding, worn brake pads, slipping clutch, brakes dragging]
    subclass-of: mechanical fault
    severity: 0.9
    causes: {burning smell: 0.4, squealing: 0.4, loss of drive: 0.3}
    tested-by: test the holding force and measure the linings
    treated-by: adjust or reline the brake or clutch
  seizure or jam:
    description: Something is seized, jammed, stuck or binding, and will not turn or move by hand.
    synonyms: [seized, jammed]
    subclass-of: mechanical fault
    severity: 0.5
    causes: {will not move: 0.9, tripping: 0.4}
    tested-by: "lock out, and try to turn it by hand"
    treated-by: clear the jam and free or replace the seized part

  # Lubrication fault
  lubrication fault:
    description: The oil or grease is lacking, dirty or not getting there.
  grease system fault:
    description: >-
      The auto lube or grease pump is not working, or a grease line, injector or nipple is blocked,
      broken or leaking. Points are not getting grease.
    synonyms:
      - autolube fault
      - broken grease line
      - blocked grease injector
      - not greasing
      - lube fault
    subclass-of: lubrication fault
    severity: 0.4
    causes: {dry joints: 0.9, squealing: 0.3}
    tested-by: cycle the grease pump and watch each point
    treated-by: ["repair the grease pump, line or injector", grease the dry points by hand]
  low oil level:
    description: The oil is low in the tank, sump or sight glass, and needs topping up.
    synonyms: [low on oil, oil top up]
    subclass-of: lubrication fault
    severity: 0.5
    causes: {low oil pressure: 0.5, running hot: 0.3}
    tested-by: read the dipstick or sight glass
    treated-by: top up the oil and find where it went
  contaminated oil:
    description: The oil is milky, black or burnt, or the sample shows water, dirt or fuel in it.
    synonyms: [dirty oil, water in the oil, bad oil sample]
    subclass-of: lubrication fault
    severity: 0.5
    causes: {discoloured oil: 0.9, metal in the oil: 0.3}
    tested-by: take an oil sample
    treated-by: "drain, flush and refill with clean oil"

  # Leak
  leak:
    description: Something is getting out where it should not.
  oil leak:
    description: Oil is weeping or dripping from a gasket, O-ring, fitting, cover or housing.
    synonyms: [leaking oil, blown o-ring, leaking gasket, hydraulic leak, hyd oil leak]
    subclass-of: leak
    severity: 0.3
    causes: {oil on the ground: 0.9}
    tested-by: "wash it down, run it and trace the leak"
    treated-by: replace the gasket or O-ring and tighten the joint
  shaft seal leak:
    description: >-
      A mechanical seal, lip seal or gland is weeping, dripping or spraying where the shaft comes
      out.
    synonyms: [mech seal leak, leaking gland, blown seal, worn packing]
    subclass-of: leak
    severity: 0.4
    causes: {drips at the shaft: 0.9, oil on the ground: 0.3}
    tested-by: look at the seal with the shaft turning
    treated-by: replace the seal or repack the gland
  hose or pipe failure:
    description: >-
      A hose, pipe or tube has blown, burst, split, chafed or rubbed through, and leaks or sprays.
    synonyms: [blown hose, burst hose, leaking hose, chafed hose, cracked pipe, blown hyd hose]
    subclass-of: leak
    severity: 0.5
    causes: {oil on the ground: 0.6, low pressure: 0.4}
    tested-by: release the pressure and inspect the line from end to end
    treated-by: replace the hose or pipe and clamp it clear
  coolant leak:
    description: >-
      Coolant or water is leaking from the radiator, water pump, header tank or a radiator hose, and
      it keeps needing a top up.
    synonyms: [water leak, leaking radiator, losing coolant, rad leaking]
    subclass-of: leak
    severity: 0.5
    causes: {low coolant: 0.9, running hot: 0.5}
    tested-by: pressure test the cooling system
    treated-by: repair the leak and refill the coolant
  fuel leak:
    description: >-
      Diesel or petrol is leaking from a fuel line, the tank or a filter. It can catch fire.
    synonyms: [diesel leak, leaking fuel line]
    subclass-of: leak
    severity: 0.8
    causes: {smell of fuel: 0.9}
    tested-by: trace the fuel lines with the engine stopped
    treated-by: replace the leaking fuel line or seal
  air leak:
    description: >-
      Compressed air is escaping from an air line, fitting or valve, and the air pressure will not
      build or hold.
    synonyms: [leaking air line, losing air]
    subclass-of: leak
    severity: 0.2
    causes: {hissing: 0.9, low pressure: 0.5}
    tested-by: spray the joints with soapy water
    treated-by: reseal or replace the air fitting

  # Hydraulic fault
  hydraulic fault:
    description: A hydraulic function is weak, slow or out of control.
  cylinder failure:
    description: >-
      A hydraulic cylinder or ram is leaking at the rod, bypassing inside, or has a scored or bent
      rod.
    synonyms: [leaking cylinder, leaking ram, cylinder bypassing, scored rod, cyl leaking]
    subclass-of: hydraulic fault
    severity: 0.5
    causes: {drifting under load: 0.7, oil on the ground: 0.5}
    tested-by: do a drift test and inspect the rod
    treated-by: reseal or change out the cylinder
  hydraulic pump or motor failure:
    description: >-
      A hydraulic pump or motor is worn, noisy or has let go. The hydraulics are slow and weak, and
      worse when hot.
    synonyms: [worn hydraulic pump, hydraulic motor failure, weak hydraulics, weak hyd pump]
    subclass-of: hydraulic fault
    severity: 0.6
    causes: {slow operation: 0.8, low pressure: 0.7, whining: 0.5, metal in the oil: 0.5}
    tested-by: test the flow and the case drain
    treated-by: change out the pump or motor and flush the circuit
  control valve fault:
    description: >-
      A control valve, spool or solenoid valve sticks or will not shift. One function is dead, jerky
      or moves by itself.
    synonyms: [sticking spool, stuck valve, solenoid fault]
    subclass-of: hydraulic fault
    severity: 0.5
    causes: {jerky movement: 0.7, will not move: 0.5, drifting under load: 0.3}
    tested-by: check the pilot pressure and the coil at the valve
    treated-by: clean or replace the valve
  wrong pressure setting:
    description: >-
      A relief valve, regulator or accumulator is set wrong or has lost its charge. The pressures
      need checking and adjusting.
    synonyms: [relief valve fault, flat accumulator, pressure out of spec]
    subclass-of: hydraulic fault
    severity: 0.4
    causes: {low pressure: 0.7, slow operation: 0.5, running hot: 0.3}
    tested-by: put a gauge on the test point
    treated-by: reset the pressure or recharge the accumulator

  # Flow fault
  flow fault:
    description: A pump, fan or compressor does not deliver as it should.
  cavitation:
    description: The pump is starved at the suction, and crackles as if it were pumping gravel.
    synonyms: [cavitating, starved suction]
    subclass-of: flow fault
    severity: 0.4
    causes: {crackling noise: 0.9, low flow: 0.6, vibration: 0.5}
    tested-by: read the suction pressure
    treated-by: open up the suction side or raise the level
  loss of prime:
    description: >-
      The pump runs but will not pump, because it is air locked, sucking air or running dry.
    synonyms: [air lock, running dry, lost prime]
    subclass-of: flow fault
    severity: 0.3
    causes: {low flow: 0.9, low pressure: 0.6}
    tested-by: open the vent on the casing
    treated-by: vent and prime the pump
  blocked filter or line:
    description: >-
      A filter, strainer, breather or line is blocked, clogged or choked, or the restriction
      indicator is on.
    synonyms: [blockage, clogged filter, blocked strainer, plugged line]
    subclass-of: flow fault
    severity: 0.3
    causes: {low flow: 0.7, high differential pressure: 0.8}
    tested-by: read the pressure drop across it
    treated-by: clean or replace the filter and clear the line
  worn impeller:
    description: >-
      The impeller, wear rings or liner are worn or eroded, and the pump has slowly lost its head.
    synonyms: [pump wear, eroded impeller]
    subclass-of: flow fault
    severity: 0.3
    causes: {low flow: 0.7, low pressure: 0.7}
    tested-by: compare head and flow with the pump curve
    treated-by: replace the impeller and wear rings
  passing valve:
    description: >-
      An isolating, check or safety valve will not seat or shut off, and lets by when closed.
    synonyms: [valve not seating, valve letting by, failed check valve, vlv passing]
    subclass-of: flow fault
    severity: 0.4
    causes: {hissing: 0.3, low pressure: 0.4}
    tested-by: shut the valve and watch the pressure downstream
    treated-by: reseat or replace the valve
  compressor fault:
    description: The air compressor will not load, unload or make pressure, or is passing oil.
    synonyms: [compressor not loading, compressor failure]
    subclass-of: flow fault
    severity: 0.4
    causes: {low pressure: 0.7, running hot: 0.3}
    tested-by: time how long it takes to fill the receiver
    treated-by: overhaul the compressor's valves and unloader

  # Cooling fault
  cooling fault:
    description: Heat is not being carried away.
  overheating:
    description: >-
      The engine or the oil overheats, because the radiator or cooler is choked or the fan or
      thermostat has failed. High temp alarm.
    synonyms: [blocked radiator, fouled cooler, cooling fan failure, over temperature]
    subclass-of: cooling fault
    severity: 0.6
    causes: {running hot: 0.95, shutting down: 0.4}
    tested-by: measure the temperature into and out of the cooler
    treated-by: clean the cooler and repair the fan or thermostat
  air conditioning fault:
    description: >-
      The air conditioner or heater is not working, not cold or blowing hot, and the cab or room is
      too hot. Needs a regas.
    synonyms: [aircon not working, aircon not cold, heater not working, a/c not cold]
    subclass-of: cooling fault
    severity: 0.2
    causes: {warm air from the vents: 0.9}
    tested-by: check the refrigerant pressures and the blower
    treated-by: repair and regas the air conditioner

  # Engine fault
  engine fault:
    description: A diesel or petrol engine will not run as it should.
  fuel system fault:
    description: >-
      The engine is starved of fuel, or has bad injectors or a bad fuel pump. It is hard to start,
      misses, surges or stalls.
    synonyms: [injector fault, fuel starvation, dirty fuel]
    subclass-of: engine fault
    severity: 0.4
    causes: {rough running: 0.8, low power: 0.6, will not start: 0.4, smoke: 0.4}
    tested-by: check the fuel pressure and cut out each injector
    treated-by: [change the fuel filters and bleed the system, replace any faulty injector]
  turbo or intake fault:
    description: >-
      The turbo has failed, or the air cleaner or intake pipework is choked or split. Low boost,
      black smoke, and the engine lugs down.
    synonyms: [turbo failure, boost leak, blocked air cleaner]
    subclass-of: engine fault
    severity: 0.5
    causes: {low power: 0.8, smoke: 0.7, whining: 0.3}
    tested-by: measure the boost and feel the turbo for play
    treated-by: repair the intake or replace the turbo
  exhaust fault:
    description: >-
      The exhaust, muffler or manifold is cracked, blowing or loose, or its lagging is damaged.
    synonyms: [exhaust leak, cracked muffler]
    subclass-of: engine fault
    severity: 0.4
    causes: {fumes: 0.8, rattling: 0.3}
    tested-by: look for soot at the exhaust joints
    treated-by: "replace the exhaust gasket, clamp or muffler"
  internal engine damage:
    description: >-
      The engine knocks, breathes heavily or burns oil, from worn rings, bearings, valves or a head
      gasket. Needs a rebuild or a change out.
    synonyms: [engine failure, blown head gasket, blow-by]
    subclass-of: engine fault
    severity: 0.8
    causes:
      knocking: 0.6
      smoke: 0.6
      low oil pressure: 0.5
      metal in the oil: 0.6
      low power: 0.5
    tested-by: test the compression and cut open the oil filter
    treated-by: rebuild or change out the engine

  # Electrical fault
  electrical fault:
    description: Power or a signal does not get where it should.
  flat battery:
    description: >-
      The batteries are flat or will not hold charge, or the terminals are corroded. Needs a jump
      start.
    synonyms: [dead battery, battery failure, batt flat]
    subclass-of: electrical fault
    severity: 0.2
    causes: {will not start: 0.9, slow cranking: 0.8}
    tested-by: load test the battery
    treated-by: charge or replace the battery and clean its terminals
  charging fault:
    description: >-
      The alternator or charger is not charging, the voltage is low and the charge light is on.
    synonyms: [alternator failure, not charging, alt not charging]
    subclass-of: electrical fault
    severity: 0.3
    causes: {slow cranking: 0.4, warning alarm: 0.4}
    tested-by: measure the voltage with the engine running
    treated-by: replace the alternator or charger
  starter motor fault:
    description: >-
      The starter motor clicks, spins free or does nothing, and the engine will not crank on a good
      battery.
    synonyms: [starter failure, will not crank, wont crank]
    subclass-of: electrical fault
    severity: 0.3
    causes: {will not start: 0.9, slow cranking: 0.4}
    tested-by: measure the voltage at the starter while cranking
    treated-by: replace the starter motor
  wiring fault:
    description: >-
      A wire, cable, harness or plug is broken, loose, rubbed through, burnt or shorting to earth.
    synonyms: [short circuit, loose connection, broken wire, damaged cable, earth fault]
    subclass-of: electrical fault
    severity: 0.5
    causes: {intermittent operation: 0.7, tripping: 0.5, no power: 0.4, burning smell: 0.2}
    tested-by: "isolate, and test continuity and insulation"
    treated-by: repair the wiring and protect it from rubbing
  motor winding failure:
    description: >-
      An electric motor has burnt out or gone down to earth. It hums, smells burnt or trips at once.
    synonyms: [burnt out motor, low insulation resistance, electric motor failure]
    subclass-of: electrical fault
    severity: 0.7
    causes: {tripping: 0.8, burning smell: 0.7, running hot: 0.4, will not start: 0.4}
    tested-by: "isolate, and megger the windings"
    treated-by: rewind or replace the electric motor
  overload:
    description: >-
      The motor draws high amps and trips on overload after running a while, because it is working
      too hard.
    synonyms: [overload trip, high current, overcurrent]
    subclass-of: electrical fault
    severity: 0.4
    causes: {tripping: 0.9, running hot: 0.5}
    tested-by: measure the current on each phase
    treated-by: remove the excess load and reset the overload
  power supply fault:
    description: >-
      A fuse has blown, a breaker is out, or the supply or a phase is lost. Everything is dead.
    synonyms: [blown fuse, tripped breaker, phase loss, power failure]
    subclass-of: electrical fault
    severity: 0.4
    causes: {no power: 0.9, will not start: 0.4}
    tested-by: measure the voltage at the supply
    treated-by: "find why the supply failed, then restore it"
  switch or relay fault:
    description: >-
      A switch, button, joystick, relay or contactor is broken, sticking or chattering, or has burnt
      contacts.
    synonyms: [faulty switch, contactor failure, faulty relay, e-stop fault]
    subclass-of: electrical fault
    severity: 0.4
    causes: {intermittent operation: 0.6, will not start: 0.3}
    tested-by: test the contacts and the coil
    treated-by: "replace the switch, relay or contactor"
  lighting fault:
    description: >-
      Lights are out or not working: work lights, headlights, beacons or indicators, with blown
      globes or broken lamps.
    synonyms: [lights not working, blown bulb, light out]
    subclass-of: electrical fault
    severity: 0.1
    tested-by: try a lamp that is known to work
    treated-by: replace the lamp

  # Instrument or control fault
  instrument or control fault:
    description: The machine is sound, but what measures or controls it is not.
  sensor or gauge fault:
    description: >-
      A sensor, sender, transmitter or gauge reads wrong, sticks or is out of calibration, and
      raises false alarms.
    synonyms: [faulty sensor, faulty gauge, false alarm]
    subclass-of: instrument or control fault
    severity: 0.3
    causes: {erratic reading: 0.9, warning alarm: 0.6, shutting down: 0.2}
    tested-by: compare the reading with a test instrument
    treated-by: calibrate or replace the sensor
  controller fault:
    description: >-
      The PLC, ECU, variable speed drive or display shows error codes, has frozen or has lost
      communication.
    synonyms: [plc fault, vsd fault, ecu fault, software fault, comms fault]
    subclass-of: instrument or control fault
    severity: 0.5
    causes: {warning alarm: 0.7, shutting down: 0.4, intermittent operation: 0.4}
    tested-by: download the fault codes
    treated-by: "reset, reload or replace the controller"
  "radio, horn or camera fault":
    description: >-
      The two-way radio, horn, reversing alarm, camera or GPS is not working, or its aerial is
      broken.
    synonyms: [radio not working, horn not working, camera not working]
    subclass-of: instrument or control fault
    severity: 0.3
    tested-by: "check the unit's fuse, lead and aerial"
    treated-by: "repair or replace the radio, horn or camera"

  # Structural damage
  structural damage:
    description: A frame, casing or fitting is cracked, bent or wasted.
  cracking:
    description: >-
      There are cracks in a frame, chassis, boom, casing or weld. Needs gouging and welding.
    synonyms: [cracked weld, fatigue crack, cracked frame]
    subclass-of: structural damage
    severity: 0.8
    causes: {visible crack: 0.9}
    tested-by: crack test with dye or magnetic particles
    treated-by: gouge out the crack and weld it
  corrosion:
    description: Metal is rusted, pitted, thinned or holed through.
    synonyms: [rust, corroded, rusted through]
    subclass-of: structural damage
    severity: 0.5
    causes: {flaking paint: 0.7}
    tested-by: measure the wall thickness
    treated-by: cut out or replace the corroded metal and recoat it
  impact damage:
    description: >-
      Something has been hit, bent, dented, crushed or torn off, by an accident or a falling rock.
    synonyms: [accident damage, collision damage]
    subclass-of: structural damage
    severity: 0.4
    causes: {bent metal: 0.9}
    tested-by: inspect the parts behind the damage
    treated-by: straighten or replace the damaged parts
  guard or access damage:
    description: >-
      A guard, handrail, ladder, step or walkway is broken, loose or missing, or the access ladder
      will not go up or down.
    synonyms: [broken handrail, damaged ladder, missing guard]
    subclass-of: structural damage
    severity: 0.6
    causes: {bent metal: 0.3, rattling: 0.2}
    tested-by: "walk round and try each rail, step and guard"
    treated-by: "repair and refit the guard, rail or ladder"
  cab fault:
    description: >-
      The operator's seat, seat belt, door, window, windscreen, mirror, wipers or washers are broken
      or not working.
    synonyms: [broken seat, cracked windscreen, wipers not working, broken mirror, door not closing]
    subclass-of: structural damage
    severity: 0.2
    tested-by: go through the cab with the operator
    treated-by: repair or replace the cab fitting

  # Running wear
  running wear:
    description: A part that is meant to wear has worn out.
  worn teeth or liners:
    description: >-
      Bucket teeth, tips, adapters, cutting edges, shrouds, wear plates or liners are worn out,
      broken or lost.
    synonyms: [lost tooth, worn cutting edge, worn wear plates, ground engaging tools]
    subclass-of: running wear
    severity: 0.3
    tested-by: measure the wear parts against their limits
    treated-by: "replace the teeth, edges or liners"
  undercarriage wear:
    description: >-
      Tracks are slack or thrown, or the track shoes, rollers, idlers or sprockets are worn, broken
      or collapsed.
    synonyms: [loose track, worn track roller, broken track pad, worn idler]
    subclass-of: running wear
    severity: 0.4
    causes: {excess play: 0.3, squealing: 0.2}
    tested-by: measure the track sag and the roller wear
    treated-by: tension the track and replace the worn parts
  tyre or wheel damage:
    description: A tyre is flat, cut, bald or losing pressure, or a rim is damaged.
    synonyms: [flat tyre, flat tire, puncture]
    subclass-of: running wear
    severity: 0.6
    causes: {vibration: 0.2}
    tested-by: check the tyre's pressure and tread
    treated-by: repair or change the tyre
  conveyor belt damage:
    description: >-
      A conveyor belt is torn, running off to one side or failing at the splice, or its rollers or
      scrapers are worn.
    synonyms: [belt mistracking, torn conveyor belt]
    subclass-of: running wear
    severity: 0.5
    causes: {spillage: 0.8}
    tested-by: watch the conveyor through a full turn
    treated-by: track the conveyor and repair its belt

  # Safety system fault
  safety system fault:
    description: What should protect people or plant is not ready to.
  fire system fault:
    description: >-
      The fire suppression system or an extinguisher has discharged, lost pressure, shows a fault or
      is out of date.
    synonyms: [fire suppression fault, discharged extinguisher]
    subclass-of: safety system fault
    severity: 0.9
    causes: {warning alarm: 0.3}
    tested-by: read the fire system's gauges and panel
    treated-by: recharge and test the fire system

  # No failure
  no failure:
    description: Work was done, but nothing had failed.
  routine service:
    description: >-
      Planned work: a scheduled service, inspection, oil and filter change, wash down, or a change
      out on hours.
    synonyms: [preventive maintenance, scheduled inspection, planned service]
    subclass-of: no failure
    severity: 0
  modification:
    description: Something new is made, installed, moved or upgraded, to improve the machine.
    synonyms: [upgrade, new installation]
    subclass-of: no failure
    severity: 0
  no fault found:
    description: It was checked and tested OK, and the fault could not be reproduced.
    synonyms: [nff, could not duplicate]
    subclass-of: no failure
    severity: 0

  # Signs
  bent metal: {}
  burning smell: {synonyms: [smells burnt]}
  crackling noise: {}
  discoloured oil: {synonyms: [milky oil]}
  drifting under load: {synonyms: [creeping down]}
  drips at the shaft: {}
  dry joints: {}
  erratic reading: {}
  excess play: {synonyms: [slop, free play]}
  flaking paint: {}
  fumes: {}
  grinding noise: {synonyms: [rumbling, growling]}
  high differential pressure: {synonyms: [high dp]}
  hissing: {}
  hot bearing: {}
  intermittent operation: {synonyms: [works on and off]}
  jerky movement: {synonyms: [juddering]}
  knocking: {synonyms: [clunking, banging]}
  loss of drive: {synonyms: [no drive]}
  low coolant: {}
  low flow: {synonyms: [no flow, not pumping]}
  low oil pressure: {}
  low power: {synonyms: [down on power, lack of power]}
  low pressure: {synonyms: [pressure loss]}
  metal in the oil: {synonyms: [metal on the mag plug, metal in the filter]}
  no power: {}
  oil on the ground: {synonyms: [oil puddle]}
  rattling: {}
  rough running: {synonyms: [misfiring, surging]}
  running hot: {synonyms: [high temperature, high temp]}
  shutting down: {synonyms: [cutting out]}
  slow cranking: {}
  slow operation: {synonyms: [sluggish]}
  smell of fuel: {}
  smoke: {synonyms: [smoking]}
  spillage: {}
  squealing: {synonyms: [squeaking, screeching]}
  tripping: {synonyms: [keeps tripping, trips out]}
  vibration: {synonyms: [vibrating, shaking, vib]}
  visible crack: {}
  warm air from the vents: {}
  warning alarm: {synonyms: [warning light, fault code]}
  whining: {synonyms: [howling]}
  will not move: {synonyms: [wont move]}
  will not start: {synonyms: [wont start, no start]}

  # Parts, with their short forms
  bearing:
    synonyms: [brg, brng]
    has-fault: bearing failure
  coupling:
    synonyms: [cplg]
    has-fault: coupling or shaft failure
  gearbox:
    synonyms: [gbox, g/box, gear box]
    has-fault: gearbox failure
  transmission:
    synonyms: [trans, xmsn]
    has-fault: gearbox failure
  brake:
    synonyms: [brk]
    has-fault: brake or clutch fault
  pump:
    synonyms: [pmp]
    has-fault: [cavitation, loss of prime, worn impeller, shaft seal leak]
  mechanical seal:
    synonyms: [mech seal]
    has-fault: shaft seal leak
  valve:
    synonyms: [vlv]
    has-fault: [control valve fault, passing valve]
  non-return valve:
    synonyms: [nrv, check valve]
    has-fault: passing valve
  pressure relief valve:
    synonyms: [prv, psv]
    has-fault: [wrong pressure setting, passing valve]
  cylinder:
    synonyms: [cyl, ram]
    has-fault: cylinder failure
  filter:
    synonyms: [fltr]
    has-fault: blocked filter or line
  compressor:
    synonyms: [compr]
    has-fault: compressor fault
  heat exchanger:
    synonyms: [hx]
    has-fault: overheating
  radiator:
    synonyms: [rad]
    has-fault: [overheating, coolant leak]
  air conditioner:
    synonyms: [aircon, air con, a/c, hvac]
    has-fault: air conditioning fault
  engine:
    synonyms: [eng]
  turbocharger:
    synonyms: [turbo]
    has-fault: turbo or intake fault
  exhaust:
    synonyms: [exh]
    has-fault: exhaust fault
  battery:
    synonyms: [batt]
    has-fault: flat battery
  alternator:
    synonyms: [alt]
    has-fault: charging fault
  motor:
    synonyms: [mtr]
    has-fault: [motor winding failure, overload]
  circuit breaker:
    synonyms: [cb, mcb]
    has-fault: power supply fault
  switch:
    synonyms: [sw]
    has-fault: switch or relay fault
  solenoid:
    synonyms: [sol]
    has-fault: control valve fault
  transmitter:
    synonyms: [xmtr]
    has-fault: sensor or gauge fault
  variable speed drive:
    synonyms: [vsd, vfd]
    has-fault: controller fault
  conveyor:
    synonyms: [conv, cnvr]
    has-fault: conveyor belt damage
  undercarriage:
    synonyms: [u/c]
    has-fault: undercarriage wear
  tyre:
    synonyms: [tire]
    has-fault: tyre or wheel damage
  windscreen:
    synonyms: [windshield, w/screen]
    has-fault: cab fault

  # Other short forms
  hydraulic: {synonyms: [hyd, hydr]}
  electrical: {synonyms: [elec, elect]}
  lubrication: {synonyms: [lube]}
  pressure: {synonyms: [press]}
  temperature: {synonyms: [temp]}
  assembly: {synonyms: [assy]}
  left hand: {synonyms: [lh, l/h, lhs]}
  right hand: {synonyms: [rh, r/h, rhs]}
  drive end: {synonyms: [d/e]}
  non-drive end: {synonyms: [nde]}
  unserviceable: {synonyms: [u/s]}
  inoperative: {synonyms: [inop]}
  replace: {synonyms: [repl, rpl, "r&r"]}
  change out: {synonyms: [c/o, changeout]}
  repair: {synonyms: [rpr]}
  inspect: {synonyms: [insp]}
  adjust: {synonyms: [adj]}
  check: {synonyms: [chk]}

  # Checks
  listen to the bearing and feel it for heat and play: {}
  check the alignment with a laser or dial gauges: {}
  measure the vibration at running speed: {}
  check the torque of the bolts: {}
  "lock out, and rock the shaft to feel for backlash": {}
  look at the magnetic plug and the gear teeth: {}
  check the belt or chain for tension and wear: {}
  lever the joint and measure the play: {}
  test the holding force and measure the linings: {}
  "lock out, and try to turn it by hand": {}
  cycle the grease pump and watch each point: {}
  read the dipstick or sight glass: {}
  take an oil sample: {}
  "wash it down, run it and trace the leak": {}
  look at the seal with the shaft turning: {}
  release the pressure and inspect the line from end to end: {}
  pressure test the cooling system: {}
  trace the fuel lines with the engine stopped: {}
  spray the joints with soapy water: {}
  do a drift test and inspect the rod: {}
  test the flow and the case drain: {}
  check the pilot pressure and the coil at the valve: {}
  put a gauge on the test point: {}
  read the suction pressure: {}
  open the vent on the casing: {}
  read the pressure drop across it: {}
  compare head and flow with the pump curve: {}
  shut the valve and watch the pressure downstream: {}
  time how long it takes to fill the receiver: {}
  measure the temperature into and out of the cooler: {}
  check the refrigerant pressures and the blower: {}
  check the fuel pressure and cut out each injector: {}
  measure the boost and feel the turbo for play: {}
  look for soot at the exhaust joints: {}
  test the compression and cut open the oil filter: {}
  load test the battery: {}
  measure the voltage with the engine running: {}
  measure the voltage at the starter while cranking: {}
  "isolate, and test continuity and insulation": {}
  "isolate, and megger the windings": {}
  measure the current on each phase: {}
  measure the voltage at the supply: {}
  test the contacts and the coil: {}
  try a lamp that is known to work: {}
  compare the reading with a test instrument: {}
  download the fault codes: {}
  "check the unit's fuse, lead and aerial": {}
  crack test with dye or magnetic particles: {}
  measure the wall thickness: {}
  inspect the parts behind the damage: {}
  "walk round and try each rail, step and guard": {}
  go through the cab with the operator: {}
  measure the wear parts against their limits: {}
  measure the track sag and the roller wear: {}
  check the tyre's pressure and tread: {}
  watch the conveyor through a full turn: {}
  read the fire system's gauges and panel: {}

  # Repairs
  replace the bearing: {}
  shim and realign the shafts: {}
  clean and balance the rotor: {}
  replace the damaged bolts and torque them all: {}
  replace the coupling or shaft: {}
  overhaul or change out the gearbox: {}
  replace and tension the belt or chain: {}
  replace the pins and bushes: {}
  line bore the joint if it is oval: {}
  adjust or reline the brake or clutch: {}
  clear the jam and free or replace the seized part: {}
  "repair the grease pump, line or injector": {}
  grease the dry points by hand: {}
  top up the oil and find where it went: {}
  "drain, flush and refill with clean oil": {}
  replace the gasket or O-ring and tighten the joint: {}
  replace the seal or repack the gland: {}
  replace the hose or pipe and clamp it clear: {}
  repair the leak and refill the coolant: {}
  replace the leaking fuel line or seal: {}
  reseal or replace the air fitting: {}
  reseal or change out the cylinder: {}
  change out the pump or motor and flush the circuit: {}
  clean or replace the valve: {}
  reset the pressure or recharge the accumulator: {}
  open up the suction side or raise the level: {}
  vent and prime the pump: {}
  clean or replace the filter and clear the line: {}
  replace the impeller and wear rings: {}
  reseat or replace the valve: {}
  overhaul the compressor's valves and unloader: {}
  clean the cooler and repair the fan or thermostat: {}
  repair and regas the air conditioner: {}
  change the fuel filters and bleed the system: {}
  replace any faulty injector: {}
  repair the intake or replace the turbo: {}
  "replace the exhaust gasket, clamp or muffler": {}
  rebuild or change out the engine: {}
  charge or replace the battery and clean its terminals: {}
  replace the alternator or charger: {}
  replace the starter motor: {}
  repair the wiring and protect it from rubbing: {}
  rewind or replace the electric motor: {}
  remove the excess load and reset the overload: {}
  "find why the supply failed, then restore it": {}
  "replace the switch, relay or contactor": {}
  replace the lamp: {}
  calibrate or replace the sensor: {}
  "reset, reload or replace the controller": {}
  "repair or replace the radio, horn or camera": {}
  gouge out the crack and weld it: {}
  cut out or replace the corroded metal and recoat it: {}
  straighten or replace the damaged parts: {}
  "repair and refit the guard, rail or ladder": {}
  repair or replace the cab fitting: {}
  "replace the teeth, edges or liners": {}
  tension the track and replace the worn parts: {}
  repair or change the tyre: {}
  track the conveyor and repair its belt: {}
  recharge and test the fire system: {}
