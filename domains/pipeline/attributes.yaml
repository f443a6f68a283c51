# Columns of PHMSA's gas transmission incident file. A map of values reads "spelling: concept".

MAP_CAUSE:
  role: diagnosis
  values:
    CORROSION: corrosion
    EXCAVATION DAMAGE: excavation-damage
    INCORRECT OPERATION: incorrect-operation
    MATERIAL/WELD/EQUIP FAILURE: material-or-equipment-failure
    NATURAL FORCE DAMAGE: natural-force-damage
    OTHER OUTSIDE FORCE DAMAGE: other-outside-force-damage
    ALL OTHER CAUSES: all-other-causes
NARRATIVE: {kind: text}

# Where
ON_OFF_SHORE:
  values: {ONSHORE: onshore, OFFSHORE: offshore}
ONSHORE_STATE_ABBREVIATION:
  values:
    AK: alaska
    AL: alabama
    AR: arkansas
    AZ: arizona
    CA: california
    CO: colorado
    CT: connecticut
    DC: district-of-columbia
    DE: delaware
    FL: florida
    GA: georgia
    HI: hawaii
    IA: iowa
    ID: idaho
    IL: illinois
    IN: indiana
    KS: kansas
    KY: kentucky
    LA: louisiana
    MA: massachusetts
    MD: maryland
    ME: maine
    MI: michigan
    MN: minnesota
    MO: missouri
    MS: mississippi
    MT: montana
    NC: north-carolina
    ND: north-dakota
    NE: nebraska
    NH: new-hampshire
    NJ: new-jersey
    NM: new-mexico
    NV: nevada
    NY: new-york
    OH: ohio
    OK: oklahoma
    OR: oregon
    PA: pennsylvania
    RI: rhode-island
    SC: south-carolina
    SD: south-dakota
    TN: tennessee
    TX: texas
    UT: utah
    VA: virginia
    VT: vermont
    WA: washington
    WI: wisconsin
    WV: west-virginia
    WY: wyoming
LOCATION_TYPE:
  values:
    OPERATOR-CONTROLLED PROPERTY: operator-property
    PIPELINE RIGHT-OF-WAY: right-of-way
INCIDENT_AREA_TYPE:
  values:
    ABOVEGROUND: aboveground
    UNDERGROUND: underground
    TRANSITION AREA: transition-area
    BELOWGROUND STORAGE OR ABOVEGROUND STORAGE VESSEL, INCLUDING ATTACHED APPURTENANCE: storage-vessel-area
INCIDENT_AREA_SUBTYPE:
  cost: 2
  values:
    UNDER SOIL: under-soil
    UNDER PAVEMENT: under-pavement
    EXPOSED DUE TO EXCAVATION: exposed-by-excavation
    EXPOSED DUE TO LOSS OF COVER: exposed-by-loss-of-cover
    IN OR SPANNING AN OPEN DITCH: in-open-ditch
    IN UNDERGROUND ENCLOSED SPACE (E.G. VAULT): in-vault
    INSIDE A BUILDING: inside-building
    INSIDE OTHER ENCLOSED SPACE: inside-other-enclosure
    SOIL/AIR INTERFACE: soil-air-interface
    TYPICAL ABOVEGROUND FACILITY PIPING OR APPURTENANCE: aboveground-facility-piping
    OTHER: other-area
DEPTH_OF_COVER:
  kind: number
  unit: inch
  cost: 3
  intervals:
    very-shallow-cover: [null, 18]
    shallow-cover: [18, 30]
    standard-cover: [30, 60]
    deep-cover: [60, null]
CROSSING:
  values: {"YES": at-crossing, "NO": not-at-crossing}
CLASS_LOCATION_TYPE:
  values:
    CLASS 1 LOCATION: class-1-location
    CLASS 2 LOCATION: class-2-location
    CLASS 3 LOCATION: class-3-location
    CLASS 4 LOCATION: class-4-location

# What
PIPE_FACILITY_TYPE:
  values: {INTERSTATE: interstate-facility, INTRASTATE: intrastate-facility}
SYSTEM_PART_INVOLVED:
  values:
    ONSHORE PIPELINE, INCLUDING VALVE SITES: onshore-pipeline
    ONSHORE COMPRESSOR STATION EQUIPMENT AND PIPING: compressor-station
    ONSHORE REGULATOR/METERING STATION EQUIPMENT AND PIPING: metering-station
    OFFSHORE PIPELINE, INCLUDING RISER AND RISER BEND: offshore-pipeline
    OFFSHORE PLATFORM, INCLUDING PLATFORM-MOUNTED EQUIPMENT AND PIPING: offshore-platform
    ABOVEGROUND STORAGE, INCLUDING ASSOCIATED EQUIPMENT AND PIPING: aboveground-storage
    BELOWGROUND STORAGE, INCLUDING ASSOCIATED EQUIPMENT AND PIPING: belowground-storage
ITEM_INVOLVED:
  cost: 2
  values:
    PIPE: line-pipe
    WELD/FUSION: weld-or-fusion
    VALVE: valve
    REGULATOR/CONTROL VALVE: regulator-or-control-valve
    ESD SYSTEM, BUT EXCLUDING PRODUCT DRAIN LINES AND TUBING: esd-system
    COMPRESSOR: compressor-unit
    COOLER OR HEATER: cooler-or-heater
    DEHYDRATOR/DRIER/TREATER/SCRUBBER: dehydrator-or-scrubber
    FILTER/STRAINER/SEPARATOR: filter-or-separator
    PULSATION BOTTLE OR DRIP/DRIP COLLECTION DEVICE: pulsation-bottle-or-drip
    ODORIZATION SYSTEM: odorization-system
    METER: gas-meter
    INSTRUMENTATION: instrumentation
    TUBING: tubing
    DRAIN LINES: drain-line
    FLANGE ASSEMBLY: flange-assembly
    HOT TAP EQUIPMENT: hot-tap-equipment
    TAP FITTING(STOPPLE, THREAD-O-RING, WELD-O-LET, ETC.): tap-fitting
    REPAIR SLEEVE OR CLAMP: repair-sleeve-or-clamp
    SCRAPER/PIG TRAP: pig-trap
    UNDERGROUND GAS STORAGE OR CAVERN: storage-cavern
    OTHER: other-item
MATERIAL_INVOLVED:
  values:
    CARBON STEEL: carbon-steel
    PLASTIC: plastic
    MATERIAL OTHER THAN CARBON STEEL OR PLASTIC: other-material
INSTALLATION_YEAR:
  kind: number
  cost: 2
  intervals:
    installed-before-1940: [null, 1940]
    installed-1940-to-1969: [1940, 1970]
    installed-1970-to-1999: [1970, 2000]
    installed-since-2000: [2000, null]

# The pipe
PIPE_TYPE:
  cost: 4
  values: {PIPE BODY: pipe-body, PIPE SEAM: pipe-seam}
PIPE_DIAMETER:
  kind: number
  unit: inch
  intervals:
    very-small-diameter: [null, 5]
    small-diameter: [5, 13]
    medium-diameter: [13, 24]
    large-diameter: [24, null]
PIPE_WALL_THICKNESS:
  kind: number
  unit: inch
  cost: 2
  intervals:
    thin-wall: [null, 0.25]
    standard-wall: [0.25, 0.4]
    heavy-wall: [0.4, null]
PIPE_SMYS:
  kind: number
  unit: psi
  cost: 2
  intervals:
    below-grade-x42: [null, 42000]
    grade-x42-to-x56: [42000, 60000]
    grade-x60-or-higher: [60000, null]
PIPE_SEAM_TYPE:
  cost: 2
  values:
    SEAMLESS: seamless
    LONGITUDINAL ERW - HIGH FREQUENCY: high-frequency-erw
    LONGITUDINAL ERW - LOW FREQUENCY: low-frequency-erw
    LONGITUDINAL ERW - UNKNOWN FREQUENCY: unknown-frequency-erw
    FLASH WELDED: flash-welded
    DSAW: double-submerged-arc-welded
    SINGLE SAW: single-submerged-arc-welded
    SPIRAL WELDED: spiral-welded
    LAP WELDED: lap-welded
    FURNACE BUTT WELDED: furnace-butt-welded
    CONTINUOUS WELDED: continuous-welded
    OTHER: other-seam
PIPE_COATING_TYPE:
  cost: 2
  values:
    COAL TAR: coal-tar-coating
    ASPHALT: asphalt-coating
    COLD APPLIED TAPE: tape-coating
    EPOXY: epoxy-coating
    FIELD APPLIED EPOXY: field-applied-epoxy
    EXTRUDED POLYEHYLENE: extruded-polyethylene  # PHMSA's spelling
    POLYOLEFIN: polyolefin-coating
    COMPOSITE: composite-coating
    PAINT: paint-coating
    NONE: bare-pipe
    OTHER: other-coating

# Pressure
ACCIDENT_PSIG:
  kind: number
  unit: psig
  intervals:
    low-pressure: [null, 200]
    medium-pressure: [200, 600]
    high-pressure: [600, 1000]
    very-high-pressure: [1000, null]
MOP_PSIG:
  kind: number
  unit: psig
  intervals:
    low-maop: [null, 300]
    medium-maop: [300, 720]
    high-maop: [720, 1100]
    very-high-maop: [1100, null]
ACCIDENT_PRESSURE:
  cost: 2
  values:
    PRESSURE DID NOT EXCEED MAOP: within-maop
    PRESSURE EXCEEDED MAOP, BUT DID NOT EXCEED THE APPLICABLE ALLOWANCE IN 192.201: above-maop-within-allowance
    PRESSURE EXCEEDED THE APPLICABLE ALLOWANCE IN 192.201: above-maop-allowance

# What happened
RELEASE_TYPE:
  cost: 2
  values:
    LEAK: leak
    RUPTURE: rupture
    MECHANICAL PUNCTURE: mechanical-puncture
    OTHER: other-release
LEAK_TYPE:
  cost: 4
  values:
    PINHOLE: pinhole-leak
    CRACK: crack
    CONNECTION FAILURE: connection-leak
    SEAL OR PACKING: seal-or-packing-leak
    OTHER: other-leak
UNINTENTIONAL_RELEASE:
  kind: number
  unit: Mcf
  cost: 3
  intervals:
    small-release: [null, 300]
    medium-release: [300, 3000]
    large-release: [3000, 30000]
    very-large-release: [30000, null]
IGNITE_IND:
  values: {"YES": gas-ignited, "NO": gas-did-not-ignite}
SHUTDOWN_DUE_ACCIDENT_IND:
  values: {"YES": facility-shut-down, "NO": facility-kept-running}
ACCIDENT_IDENTIFIER:
  values:
    CONTROLLER: noticed-by-controller
    SCADA-BASED INFORMATION (SUCH AS ALARM(S), ALERT(S), EVENT(S), AND/OR VOLUME OR PACK CALCULATIONS): noticed-by-scada
    LOCAL OPERATING PERSONNEL, INCLUDING CONTRACTORS: noticed-by-local-personnel
    AIR PATROL: noticed-by-air-patrol
    GROUND PATROL BY OPERATOR OR ITS CONTRACTOR: noticed-by-ground-patrol
    STATIC SHUT-IN TEST OR OTHER PRESSURE OR LEAK TEST: noticed-by-test
    NOTIFICATION FROM PUBLIC: noticed-by-public
    NOTIFICATION FROM EMERGENCY RESPONDER: noticed-by-emergency-responder
    NOTIFICATION FROM THIRD PARTY THAT CAUSED THE INCIDENT: noticed-by-damaging-party
    OTHER: noticed-otherwise
