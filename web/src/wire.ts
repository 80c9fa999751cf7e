// Generated from the server's types by `make wire`. Do not edit.

export interface AbilityCost {
  key: string;
  part: string;
  label: string;
  usual: number;
}

export interface ActionMenu {
  offers: ActionOption[];
  travel: MovementRange[];
  cannot_move: string | null;
  move_fields: Field[];
  in_view: string[];
}

export interface ActionOption {
  label: string;
  command: Record<string, unknown>;
  detail: string;
  targets: "hex" | "thing" | null;
  why_not: string | null;
  menu: string;
  ends_turn: boolean;
  fields: Field[];
  picks: Pick[];
  takes_the_blow: boolean;
  key: string;
  is_main: boolean;
  is_helpful: boolean;
}

export interface Answers {
  choices: ActionOption[];
}

export interface Arc {
  label: string;
  ends: string | null;
}

export interface AreaSize {
  radius: number | null;
  cone: number | null;
  line: number | null;
  explosion: boolean;
}

export interface AttackPreview {
  title: string;
  verb: string;
  start: Point;
  end: Point;
  range: number;
  cover: number;
  givers: Term[];
  terms: Term[];
  to_hit: string;
  chances: Term[];
  ladder: Term[];
  note: string;
  fan: LandingOdds | null;
  area: Hex[];
  caught: string[];
  run: Hex[];
  fields: Field[];
  fields_in_view: number;
  pick: Pick | null;
  why_not: string | null;
}

export interface AutopilotView {
  orders: ShownOrders[];
  pace: "quick" | "slow" | "steady";
  stopped: "by_gm" | "over" | "stuck" | "unattended" | "undo" | null;
}

export interface Award {
  seq: number;
  points: number;
  reason: string;
  characters: Record<string, string>;
}

export interface Board {
  radius: number;
  corners: [Point, Point] | null;
  walls: Record<string, Wall>;
  objects: Record<string, MapObject>;
  ground: Record<string, Ground>;
  scenery: Scenery[];
  drawings: Record<string, Drawing>;
  picture: Picture | null;
  flat_topped: boolean;
  fog: "brush" | "off" | "sight";
  floors: Record<string, Floor>;
  light: "dark" | "day" | "dim";
  lights: Record<string, Light>;
  storey_pictures: StoreyPicture[];
}

export interface CastMember {
  id: string;
  name: string;
  side: string;
  tokens: string[];
}

export interface Characteristic {
  key: string;
  value: number;
  base: number;
  cost: number;
  roll: number | null;
}

export interface Choice {
  value: unknown;
  label: string;
}

export interface ClockView {
  turn: number;
  acting: string | null;
}

export interface CollisionPreview {
  id: string;
  name: string;
  point: Point;
  toughness: number | null;
  through: boolean;
  damage: string;
  height?: number | null;
}

export interface ConversionOffer {
  name: string;
  game: string;
  changes: string[];
}

export interface DefenseFieldsInput {
  by: string;
  with: string;
  to?: Hex | null;
  modifier?: number;
  bare?: boolean;
}

export interface DiceWanted {
  purpose: string;
  count: number;
  sides: number;
}

export interface DiscardedMap {
  title: string;
  seq: number;
}

export interface DockLayout {
  pinned: string[];
  unpinned: string[];
}

export interface DraftInput {
  base: Record<string, unknown>;
  token: Record<string, unknown>;
}

export interface Drawing {
  id: string;
  points: Point[];
  colour: string;
  text: string;
  owner: string | null;
  hidden: boolean;
  height: number;
}

export interface EditorForms {
  effects: Record<string, PowerForm>;
  common: FormField[];
  modifiers: FormField[];
  sheet: FormField[];
}

export interface EffectView {
  label: string;
  detail: string;
  offers: ActionOption[];
  is_usual: boolean;
}

export interface Encounter {
  id: string;
  description: string;
  picture: TableView;
}

export interface EnvelopeInput {
  id?: string | number | null;
  seen?: number | null;
  dice?: Record<string, number[]> | null;
  roll_rest?: boolean;
  prompts?: boolean | null;
  force?: boolean;
  map?: string | null;
}

export interface Experience {
  earned: number;
  spent: number;
  left: number;
}

export interface FallSpot {
  at: Hex;
  altitude: number;
  side: string;
  count: number;
}

export interface Fate {
  knocked_out: number;
  killed: number;
}

export interface Field {
  key: string;
  label: string;
  value: unknown;
  choices: Choice[];
  least: number | null;
  is_distance: boolean;
}

export interface FileReport {
  automated: string[];
  as_text: string[];
  notes: string[];
}

export interface FileReportInput {
  automated?: string[];
  as_text?: string[];
  notes?: string[];
}

export interface Floor {
  id: string;
  hexes: Hex[];
  elevation: number;
  def: number;
  body: number;
  name: string;
  material: string;
  room_below: string;
  look: string;
  colour: string | null;
  worn: Record<string, number>;
}

export interface FloorPlanInput {
  material?: string;
  def?: number;
  body?: number;
  name?: string;
  room_below?: string;
  look?: string;
  colour?: string | null;
  hexes: Hex[];
  elevation: number;
}

export interface FoePreview {
  target: string;
  range: number;
  cover: number;
  own_cover: number;
}

export interface FormField {
  key: string;
  label: string;
  control: "amounts" | "area" | "attack" | "character" | "choice" | "effect" | "end_reserve" | "group" | "hexes" | "length" | "levels" | "long" | "modifiers" | "number" | "rows" | "several" | "skill" | "switch" | "text" | "words";
  value?: unknown;
  first?: unknown;
  choices?: Choice[];
  fields?: unknown[];
  follows?: string;
}

export interface Framework {
  id: string;
  name: string;
  kind: "compound" | "elemental_control" | "list" | "multipower" | "pool";
  reserve: number | null;
  slots: Record<string, number>;
  flexible: string[];
  control: number;
  modifiers: Modifiers;
  change_takes: "half_phase" | "no_time" | "phase";
  skill: string;
}

export interface FreeHero {
  seat: string;
  name: string;
  about: string;
  icon: string;
  colour: string | null;
  portrait: string;
}

export interface GameInfo {
  title: string;
  unit: string;
  toughness: [string, string];
  arcs: Arc[];
  conditions: string[];
  stock: Record<string, Record<string, unknown>>;
  archetypes: Record<string, Record<string, unknown>>;
  limits: Field[];
  house_rules: Field[];
  presets: Record<string, Record<string, unknown>>;
  gm_offers: ActionOption[];
  token_offers: ActionOption[];
  metres: number;
  system: string;
  edition: string;
  units_per_hex: number;
  materials: Record<string, [number, number]>;
  stamps: Record<string, Stamp>;
}

export interface Grid {
  origin: [number, number];
  q: [number, number];
  r: [number, number];
  flat_topped: boolean;
}

export interface Ground {
  elevation: number;
  cost: number;
  water: boolean;
}

export interface Handout {
  page: string;
  shown_at: number;
}

export interface HarmlessAttack {
  by: string;
  attack: string;
  targets: string[];
}

export interface Hazard {
  id: string;
  text: string;
  point: Point;
  chance: number;
}

export interface HeroClock {
  turn: number;
  acting: string | null;
  segment: number;
}

export interface HeroToken {
  id: string;
  name: string;
  at: Hex;
  facing: number;
  altitude: number;
  size: 1 | 3 | 5 | 7;
  owner: string | null;
  side: string;
  acts: boolean;
  hidden: boolean;
  revealed: boolean;
  colour: string | null;
  icon: string;
  about: string;
  portrait: string;
  light: number;
  light_on: boolean;
  conditions: string[];
  health: "badly hurt" | "down" | "hurt" | "unhurt";
  pending: string[];
  zone: Hex[];
  effects: EffectView[];
  shines: number;
  on_floor: boolean;
  stun?: number;
  body?: number;
  end?: number;
  str?: number;
  ocv?: number;
  dcv?: number;
  phases?: number[];
  sheet?: Sheet;
  on?: string[];
  charges?: Record<string, number>;
  reserves?: Record<string, number>;
}

export interface ImportProgress {
  doing: string;
  fraction: number | null;
}

export interface ImportReport {
  id: string;
  name: string;
  automated: string[];
  as_text: string[];
  notes: string[];
  kept: string[];
  replaced: string[];
}

export interface Invitation {
  type: "invitation";
  table: string;
  title: string;
  heroes: FreeHero[];
  players: Record<string, string>;
}

export interface Landing {
  at: Hex;
  chance: number;
  height?: number | null;
}

export interface LandingOdds {
  landings: Landing[];
  hazards: Hazard[];
}

export interface LevelRange {
  height: number;
  near: Hex[];
  far: Hex[];
}

export interface Levels {
  count: number;
  scope: string;
  also: string[];
  text: string;
}

export interface LibraryContents {
  items: LibraryItem[];
  games: Record<string, string>;
  systems: Record<string, string>;
}

export interface LibraryItem {
  id: string;
  kind: "character" | "map";
  name: string;
  ruleset: string;
  portrait: string;
  icon: string;
  colour: string | null;
}

export interface Light {
  id: string;
  at: Hex;
  radius: number;
  base: number | null;
  colour: string | null;
}

export interface LightPlanInput {
  at: Hex;
  radius: number;
  base?: number | null;
  colour?: string | null;
}

export interface LiveStatus {
  in_combat: boolean;
  text: string;
  needs_gm: "answer" | "ruling" | "turn" | null;
}

export interface Lobby {
  type: "host";
  tables: TableListing[];
  deleted: TableListing[];
  encounters: Encounter[];
}

export interface LogEntry {
  seq: number;
  author: string;
  by_gm: boolean;
  events: (ShownLine | ShownWalk | ShownStrike | ShownFlight)[];
  reverses: number[];
  manual_dice: boolean;
  mixed_dice: boolean;
  character: string | null;
  changes_map: boolean;
  chat?: ShownChat;
  is_setup?: boolean;
  is_automatic?: boolean;
}

export interface Maneuver {
  id: string;
  name: string;
  ocv: number;
  dcv: number;
  effect: "blaze" | "block" | "brace" | "club" | "cover" | "deflect" | "disarm" | "dive" | "dodge" | "escape" | "fell" | "free" | "grab" | "guard" | "haste" | "haymaker" | "hurl" | "pull" | "roll_with" | "series" | "set" | "shield" | "shove" | "slam" | "snap" | "squeeze" | "strafe" | "strike" | "suppress" | "throw" | "trip";
  dc: number;
  strength: number;
  dice: string;
  kind: "killing" | "nnd" | "normal";
  vs: string;
  velocity: number;
  velocity_per_ocv: number;
  moving: "by" | "through" | null;
  falls: "both" | "target" | null;
  half_dcv: boolean;
  whole_phase: boolean;
  needs: "autofire" | "hand_to_hand" | "killing" | "ranged" | "strength" | null;
  martial: boolean;
  full_move: boolean;
  follows: "block" | "grab" | null;
}

export interface MapObject {
  id: string;
  at: Hex;
  def: number;
  body: number;
  width: number;
  height: number;
  sharp: boolean;
  broken: boolean;
  lost: number;
  also: Hex[];
  name: string;
  material: string;
  look: string;
  colour: string | null;
  facing: number;
  mass: number;
  base: number | null;
  ladder: boolean;
  light: number;
}

export interface MapPreview {
  source: "foundry" | "picture" | "uvtt";
  title: string;
  size: [number, number];
  segments: Segment[];
  picture: string | null;
  picture_name: string;
  grid: Grid;
  has_hexes: boolean;
  levels: string[];
  notes: string[];
  materials: Record<string, [number, number]>;
  most_hexes: number;
  storeys: StoreyPreview[];
  picture_box: [[number, number], [number, number]];
}

export interface MapReport {
  id: string | null;
  table: string;
  key: string | null;
  title: string;
  found: string;
  notes: string[];
}

export interface MapView {
  radius: number;
  corners: [Point, Point] | null;
  walls: Record<string, Wall>;
  ground: Record<string, Ground>;
  scenery: Scenery[];
  drawings: Record<string, Drawing>;
  picture: Picture | null;
  storey_pictures: StoreyPicture[];
  flat_topped: boolean;
  fog: "brush" | "off" | "sight";
  floors: Record<string, Floor>;
  light: "dark" | "day" | "dim";
  lights: Record<string, Light>;
}

export interface Measurement {
  legs: number[];
  hexes: number;
  metres: number;
}

export interface Modifiers {
  armor_piercing?: boolean | number;
  penetrating?: boolean | number;
  double_knockback?: boolean;
  more_knockback?: boolean;
  autofire?: number;
  area?: AreaSize | "cone" | "explosion" | "line" | "radius" | null;
  no_range_modifier?: boolean;
  beam?: boolean;
  charges?: number | null;
  clips?: number;
  lasts?: "1_hour" | "1_minute" | "20_minutes" | "25_years" | "5_minutes" | "5_years" | "6_hours" | "century" | "day" | "month" | "phase" | "season" | "segment" | "turn" | "week" | "year" | null;
  recoverable?: boolean;
  activation?: number | null;
  burnout?: boolean;
  jammed?: boolean;
  skill_roll?: string;
  skill_points?: number;
  side_effect?: string;
  side_effect_drains?: "body" | "com" | "con" | "dcv" | "dex" | "dmcv" | "ed" | "ego" | "end" | "flight" | "int" | "leaping" | "ocv" | "omcv" | "pd" | "pre" | "rec" | "running" | "spd" | "str" | "stun" | "swimming" | "teleportation" | null;
  side_effect_text?: string;
  side_effect_always?: boolean;
  ocv_penalty?: number;
  dcv_penalty?: number;
  line_width?: number;
  further_hexes?: number;
  no_aimed_shots?: boolean;
  thrown?: boolean;
  range_by_str?: boolean;
  extra_reach?: number;
  str_minimum?: number;
  end?: "half" | "zero" | number | null;
  costs_end?: boolean;
  stun_multiplier?: number;
  standard_effect?: boolean;
  reduced_penetration?: boolean;
  stun_only?: boolean;
  no_knockback?: boolean;
  does_body?: boolean;
  does_knockback?: boolean;
  personal_immunity?: boolean;
  selective?: boolean;
  nonselective?: boolean;
  affects_desolid?: boolean;
  based_on_ecv?: boolean;
  attack_cv?: "ocv" | "omcv" | null;
  target_cv?: "dcv" | "dmcv" | null;
  half_range_modifier?: boolean;
  line_of_sight?: boolean;
  range?: number | null;
  normal_range?: boolean;
  increased_range?: boolean | number;
  indirect?: boolean;
  continuous?: boolean;
  damage_over_time?: OverTime | null;
  reduced_negation?: number;
  damage_shield?: boolean;
  trigger?: boolean;
  linked?: string;
  end_to_activate?: boolean;
  extra_time?: "1_hour" | "1_minute" | "20_minutes" | "25_years" | "5_minutes" | "5_years" | "6_hours" | "century" | "day" | "full_phase" | "month" | "phase" | "season" | "segment" | "turn" | "week" | "year" | null;
  concentration?: "half" | "zero" | null;
  gestures?: boolean;
  incantations?: boolean;
  restrainable?: boolean;
  focus?: "accessible" | "inaccessible" | null;
  focus_name?: string;
  persistent?: boolean;
  always_on?: boolean;
  lockout?: boolean;
  usable_on_others?: boolean;
  self_only?: boolean;
  invisible?: boolean;
  no_fringe?: boolean;
  only?: string;
  cumulative?: boolean | number;
  no_figured?: boolean;
  only_to_starting?: boolean;
  turn_mode?: boolean;
  increased_maximum?: number;
  hardened?: boolean | number;
  impenetrable?: boolean | number;
  ablative?: boolean;
  ablative_to_body?: boolean;
  other?: OtherModifier[];
}

export interface MoveEnd {
  mode: "clinging" | "flight" | "gliding" | "leaping" | "running" | "swimming" | "swinging" | "teleportation" | "tunneling" | "str";
  inches: number;
  end: "half" | "zero" | number;
}

export interface MovePreview {
  path: Hex[];
  hexes: number;
  altitude: number;
  note: string;
  why_not: string | null;
  outlooks: FoePreview[];
  heights?: number[];
}

export interface MovementRange {
  mode: string;
  label: string;
  airborne: boolean;
  near: Hex[];
  far: Hex[];
  legend: [string, string];
  levels?: LevelRange[];
}

export interface NetworkStatus {
  addresses: string[];
  address: string | null;
  port: number;
  is_fixed: boolean;
}

export interface NotebookOverview {
  map: string;
  pins: ShownPin[];
  handout: Handout | null;
  may_find_pins: boolean;
}

export interface ObjectPlanInput {
  material?: string;
  def?: number;
  body?: number;
  height?: number;
  name?: string;
  base?: number | null;
  look: string;
  at: Hex;
  facing?: number;
}

export interface OpenAttack {
  id: string;
  name: string;
  pr: number;
  dice: string;
  base: number;
  type: string;
  ranged: boolean;
  held: boolean;
  unseen: boolean;
}

export interface OpenClock {
  turn: number;
  acting: string | null;
  count: number;
}

export interface OpenPower {
  id: string;
  name: string;
  pr: number;
  kind: "invisibility" | "other";
  mental: boolean;
  text: string;
}

export interface OpenSheet {
  str: number;
  end: number;
  agl: number;
  int: number;
  hp: number;
  pr: number;
  block: number;
  move: number;
  flight: number;
  ac: number;
  ar: number;
  sr: number;
  dr: number;
  detect: number | null;
  infrared: boolean;
  ultraviolet: boolean;
  resistant: string[];
  vulnerable: string[];
  immune: string[];
  attacks: OpenAttack[];
  powers: OpenPower[];
  notes: string;
  experience: number;
  experience_spent: number;
}

export interface OpenSheetSummary {
  sheet: OpenSheet;
  figures: Term[];
  flags: string[];
  experience: Experience;
}

export interface OpenToken {
  id: string;
  name: string;
  at: Hex;
  facing: number;
  altitude: number;
  size: 1 | 3 | 5 | 7;
  owner: string | null;
  side: string;
  acts: boolean;
  hidden: boolean;
  revealed: boolean;
  colour: string | null;
  icon: string;
  about: string;
  portrait: string;
  light: number;
  light_on: boolean;
  conditions: string[];
  health: "badly hurt" | "down" | "hurt" | "unhurt";
  pending: string[];
  zone: Hex[];
  effects: EffectView[];
  shines: number;
  on_floor: boolean;
  hp?: number;
  pr?: number;
  ar?: number;
  ticks?: number[];
  sheet?: OpenSheet;
}

export interface OpenedCharacter {
  token: Record<string, unknown>;
  owner: string | null;
  revision: number;
  size: number;
  draft: Record<string, unknown> | null;
  conflicts: string[];
}

export interface OrderEntry {
  token: string;
  note: string;
  is_now: boolean;
  is_lost: boolean;
}

export interface OrderStep {
  turn: number;
  label: string;
  entries: OrderEntry[];
}

export interface OtherModifier {
  name: string;
  value: number;
  adds_damage: boolean;
}

export interface OverTime {
  times: number;
  segments: number;
  defenses_once: boolean;
}

export interface PageListing {
  id: string;
  title: string;
  folder: string;
  sharing: "chosen" | "everyone" | "gm" | "shared";
  is_deleted: boolean;
  excerpt: string;
}

export interface PartyExperience {
  characters: PartyMember[];
  awards: Award[];
}

export interface PartyMember {
  id: string;
  name: string;
  experience: Experience;
  is_in_party: boolean;
}

export interface Patch {
  path: string[];
  value?: unknown;
  append?: boolean;
}

export interface PendingKnockback {
  task: "throw";
  target: string;
  hexes: number;
  toward: Hex | "down" | "up";
  skip: string[];
  toughness: Record<string, number>;
}

export interface Pick {
  key: string;
  label: string;
  kind: "hex" | "point" | "token";
  many: boolean;
  among: Hex[];
}

export interface Picture {
  id: string;
  width: number;
  height: number;
  top_left: Point;
  top_right: Point;
  bottom_left: Point;
  printed_grid: boolean;
}

export interface Pin {
  map: string;
  at: Hex;
  height: number;
}

export interface PlacedCopy {
  name: string;
  owner: string | null;
  map: string | null;
}

export interface PlaySheet {
  headline: Term[];
  sections: SheetSection[];
  notes: string;
}

export interface PointTotals {
  parts: Record<string, number>;
  total: number;
  uncounted: string[];
  lines: AbilityCost[];
}

export interface PostingStatus {
  service: string;
  wait_seconds: number;
  mentions: SeatMention[];
  mention_hint: string;
  problem: string | null;
}

export interface Power {
  kind: string;
  id: string;
  name?: string;
  dice?: string;
  text?: string;
  modifiers?: Modifiers;
  end?: number | null;
  on?: boolean | null;
  reserve?: string;
  adders?: number;
  discount?: number;
  values?: Record<string, number>;
}

export interface PowerForm {
  label: string;
  is_attack: boolean;
  fields: FormField[];
  details: FormField[];
  modifiers: string[];
}

export interface PowerSummary {
  dice: string;
  dc: number | null;
  active_points: number;
  real_cost: number;
  end: number;
  range: number | null;
  values: Record<string, number>;
}

export interface RehearsalProgress {
  cast: CastMember[];
  fingerprint: string;
  report: RehearsalReport | null;
}

export interface RehearsalReport {
  seed: number;
  fights: number;
  wins: Record<string, number>;
  margins: Record<string, number>;
  draws: number;
  turns: number;
  characters: Record<string, Fate>;
  falls: FallSpot[];
  harmless: HarmlessAttack[];
  unused: Record<string, string[]>;
  runs: RunResult[];
}

export interface Replay {
  start: TableView;
  steps: ReplayStep[];
  earlier: number | null;
}

export interface ReplayStep {
  seq: number;
  patches: Patch[];
  entry: LogEntry | null;
}

export interface Returning {
  type: "returning";
  code: string;
  is_refused: boolean;
}

export interface RosterListing {
  name: string;
  colour: string | null;
  icon: string;
  portrait: string;
  owner: string | null;
  revision: number;
  tokens: string[];
}

export interface RosterPage {
  rows: RosterRow[];
  total: number;
  folders: Record<string, number>;
}

export interface RosterRow {
  id: string;
  listing: RosterListing;
  folder: string;
  is_free: boolean;
  copies: PlacedCopy[];
}

export interface RunResult {
  winner: string | null;
  turns: number;
}

export interface SaveAnswer {
  is_saved: boolean;
  page: ShownPage;
}

export interface Scene {
  picture: string | null;
}

export interface Scenery {
  look: string;
  points: Point[];
  colour: string | null;
  text: string;
  base: number | null;
}

export interface SceneryInput {
  look: string;
  points: Point[];
  colour?: string | null;
  text?: string;
  base?: number | null;
}

export interface Seat {
  name: string;
  watches: boolean;
  since: number;
}

export interface SeatInfo {
  type: "seat";
  table: string;
}

export interface SeatMention {
  seat: string | null;
  mention: string;
}

export interface SeatRequest {
  id: string;
  seat: string;
  code: string;
}

export interface ServerAddresses {
  is_open: boolean;
  port: number | null;
  addresses: string[];
  link_address: string | null;
}

export interface SharingStatus {
  link_address: string | null;
  lasting_address: string | null;
  can_open: boolean;
  tunnel: TunnelStatus;
  network: NetworkStatus | null;
}

export interface Sheet {
  edition: 5 | 6;
  table_edition: 5 | 6;
  nature: "base" | "character" | "computer" | "vehicle";
  vehicle_size: number;
  str: number;
  dex: number;
  con: number;
  body: number;
  int: number;
  ego: number;
  pre: number;
  com: number;
  pd: number;
  ed: number;
  spd: number;
  rec: number;
  end: number;
  stun: number;
  lightning_reflexes: number;
  ocv: number | null;
  dcv: number | null;
  omcv: number | null;
  dmcv: number | null;
  from_powers: Record<string, number>;
  costs: Record<string, number>;
  running: number;
  swimming: number;
  leaping: number;
  flight: number;
  teleportation: number;
  move_end: MoveEnd[];
  turn_mode: boolean;
  noncombat_multiple: number;
  rpd: number;
  red: number;
  hardened: boolean;
  impenetrable: boolean;
  damage_negation: Record<string, number>;
  damage_reduction: number | Record<string, number>;
  special_defenses: Record<string, number>;
  vulnerabilities: Vulnerability[];
  kb_resistance: number;
  shrinking: number;
  sees_invisible: boolean;
  breakfall: number | null;
  skills: Record<string, number>;
  levels: Levels[];
  maneuvers: (string | Maneuver)[];
  extra_dc: number;
  weapon_elements: string[];
  powers: Power[];
  frameworks: Framework[];
  talents: SheetRow[];
  equipment: SheetRow[];
  disadvantages: SheetRow[];
  notes: string;
  experience: number;
  starting_points: number | null;
}

export interface SheetLine {
  name: string;
  cells: string[];
  text: string;
  note: string;
  key: string;
  roll: Record<string, unknown> | null;
}

export interface SheetRow {
  name: string;
  text: string;
  points: number | null;
}

export interface SheetSection {
  title: string;
  columns: string[];
  lines: SheetLine[];
  is_narrow: boolean;
  note: string;
}

export interface SheetSummary {
  sheet: Sheet;
  characteristics: Characteristic[];
  points: number;
  combat_values: Term[];
  powers: Record<string, PowerSummary>;
  flags: string[];
  martial_arts: Record<string, Term>;
  forms: EditorForms;
  framework_costs: Record<string, number>;
  totals: PointTotals;
  experience: Experience;
}

export interface ShownChat {
  speaker: ShownSpeaker | null;
  may_delete: boolean;
}

export interface ShownFlight {
  type: "flight";
  who: string;
  path: Hex[];
  impacts: ShownImpact[];
  heights?: number[];
}

export interface ShownImpact {
  point: Point;
  after: number;
  word: string;
  caption: string;
  obstacles: string[];
  broke: boolean;
  height?: number | null;
}

export interface ShownLine {
  type: "line";
  text: string;
  tone: "chat" | "clock" | "condition" | "gm" | "hit" | "impact" | "miss" | "plain" | "whisper";
  why: ShownReason[];
}

export interface ShownOrders {
  token: string;
  on: boolean;
  temperament: "bold" | "careful" | "fleeing" | "guarding";
  target: string | null;
}

export interface ShownPage {
  id: string;
  title: string;
  folder: string;
  text: string;
  revision: number;
  sharing: "chosen" | "everyone" | "gm" | "shared";
  is_deleted: boolean;
  may_edit: boolean;
  may_delete: boolean;
  readers: string[];
  pin: Pin | null;
}

export interface ShownPin {
  page: string;
  title: string;
  at: Hex;
  height: number;
  is_private: boolean;
}

export interface ShownReason {
  text: string;
  faces: number[];
}

export interface ShownSheet {
  sheet: PlaySheet;
  about: string;
  report: FileReport | null;
}

export interface ShownSpeaker {
  name: string;
  icon: string;
  colour: string | null;
  portrait: string;
}

export interface ShownStrike {
  type: "strike";
  start: Point | null;
  end: Point;
  hit: boolean;
  caption: string;
  area: Hex[];
  height?: number | null;
}

export interface ShownWalk {
  type: "walk";
  who: string;
  path: Hex[];
  heights?: number[];
}

export interface Snapshot {
  seq: number;
  state: TableView;
  log: LogEntry[];
}

export interface Stamp {
  shelf: "Indoors" | "Industry" | "Outdoors" | "Street";
  model: MapObject;
}

export interface StoredTables {
  tables: TableListing[];
  deleted: TableListing[];
}

export interface StoreyPicture {
  base: number;
  picture: Picture;
}

export interface StoreyPreview {
  name: string;
  offset: [number, number];
  segments: Segment[];
  picture: string | null;
  picture_name: string;
  picture_box: [[number, number], [number, number]];
}

export interface SuggestedStep {
  command: Record<string, unknown>;
  words: string;
  path: Hex[];
  target: string | null;
  hit: number | null;
  knockback: Hex[];
}

export interface Suggestion {
  by: string;
  reason: string;
  steps: SuggestedStep[];
}

export interface TableListing {
  id: string;
  title: string;
  last_played: number;
  deleted: number | null;
}

export interface TableView {
  title: string;
  ruleset: string;
  game: GameInfo;
  seat: string | null;
  seats: Record<string, Seat>;
  roster: Record<string, RosterListing>;
  docks: Record<string, DockLayout>;
  autopilot: AutopilotView;
  limits: Record<string, number>;
  paused: boolean;
  rulings: "always" | "collisions" | "never";
  options: Record<string, unknown>;
  map_id: string;
  map_title: string;
  backstage: boolean;
  maps: Record<string, string>;
  discarded_maps: Record<string, DiscardedMap>;
  scenes: Record<string, Scene>;
  map_in_play: string;
  live_status: LiveStatus | null;
  save_points: Record<string, string>;
  prepared_saves: Record<string, string>;
  map: MapView;
  explored: Record<string, string> | null;
  in_sight: Record<string, string>;
  explored_by: Record<string, Record<string, string>>;
  lit: Record<string, Record<string, string>>;
  objects: Record<string, MapObject>;
  tokens: Record<string, TokenView>;
  zones: ZoneView[];
  clock: ClockView | null;
  up_next: string[];
  waiting: Waiting | null;
  can_undo: boolean;
  can_redo: boolean;
}

export interface Term {
  label: string;
  value: string;
  more?: string[];
}

export interface TokenView {
  id: string;
  name: string;
  at: Hex;
  facing: number;
  altitude: number;
  size: 1 | 3 | 5 | 7;
  owner: string | null;
  side: string;
  acts: boolean;
  hidden: boolean;
  revealed: boolean;
  colour: string | null;
  icon: string;
  about: string;
  portrait: string;
  light: number;
  light_on: boolean;
  conditions: string[];
  health: "badly hurt" | "down" | "hurt" | "unhurt";
  pending: string[];
  zone: Hex[];
  effects: EffectView[];
  shines: number;
  on_floor: boolean;
}

export interface TrajectoryPreview {
  path: Hex[];
  collisions: CollisionPreview[];
  ending: string;
  height?: number | null;
}

export interface Transcript {
  text: string;
  seq: number;
  state: TableView;
}

export interface TunnelStatus {
  state: "closed" | "failed" | "missing" | "open" | "reconnecting" | "starting";
  text: string;
  address: string | null;
  install_command: string | null;
  error: string | null;
}

export interface TurnOrder {
  steps: OrderStep[];
  unknown: string[];
  note: string;
}

export interface Update {
  seq: number;
  patches: Patch[];
  entry: LogEntry | null;
  log: LogEntry[] | null;
}

export interface UpdateOffer {
  name: string;
  matches: Record<string, string>;
}

export interface Vulnerability {
  to: string;
  times: number;
  of: "body" | "both" | "stun";
}

export interface Waiting {
  text: string;
  token: string | null;
  choices: ActionOption[];
  may_act: string[];
  throw: PendingKnockback | null;
  more_throws: number;
  area: Hex[];
  hint: string;
  is_ruling: boolean;
  asked: string[];
  for_all: ActionOption | null;
}

export interface Wall {
  id: string;
  from: Point;
  to: Point;
  def: number;
  body: number;
  height: number;
  kind: "door" | "wall" | "window";
  state: "closed" | "locked" | "open";
  name: string;
  material: string;
  worn: Stretch[];
  secret: boolean;
  transparent: boolean;
  passable: boolean;
  hardened: number;
  base: number | null;
  ed: number | null;
}

export interface WallPlanInput {
  material?: string;
  def?: number;
  body?: number;
  height?: number;
  name?: string;
  base?: number | null;
  from: Point;
  to: Point;
  kind?: "door" | "wall" | "window";
  state?: "closed" | "locked" | "open";
  secret?: boolean;
  transparent?: boolean;
  passable?: boolean;
}

export interface ZoneView {
  kind: "dark" | "field" | "trace";
  label: string;
  centre: Hex;
  radius: number;
  height: number;
}

export type Hex = [q: number, r: number];

export type Point = [x: number, y: number];

export type Segment = [start: [number, number], end: [number, number], kind: "door" | "object" | "wall" | "window", state: "closed" | "locked" | "open", secret: boolean, transparent: boolean, passable: boolean, foot: number, height: number];

export type Stretch = [start: number, end: number, body: number];

export type Command =
  | { do: "abort"; by: string; with: string; to?: Hex | null; modifier?: number; bare?: boolean }
  | { do: "add"; token: Record<string, unknown> }
  | { do: "add_map"; from?: string | Record<string, unknown> | null; title?: string }
  | { do: "add_scene"; title: string; picture?: string | null }
  | { do: "add_storey"; hexes: Hex[]; below: number; elevation: number; furnished?: boolean }
  | { do: "allocate"; by: string; with: string; drop?: string | null }
  | { do: "alter"; targets?: string[]; scenery?: number[]; material?: string; def?: number; body?: number; height?: number; name?: string; kind?: "door" | "wall" | "window"; state?: "closed" | "locked" | "open"; secret?: boolean; transparent?: boolean; passable?: boolean; width?: number; mass?: number; sharp?: boolean; colour?: string | null; turn?: number; look?: string; base?: number | null; ladder?: boolean; light?: number; elevation?: number; room_below?: string }
  | { do: "apply"; target: string; as: "ed" | "healing" | "killing_ed" | "killing_pd" | "no_defense" | "nothing" | "pd"; formula?: string }
  | { do: "arrange_dock"; by: string; pinned?: string[]; unpinned?: string[] }
  | { do: "attack"; by: string; target: string | Hex; with?: string | null; maneuver?: string; location?: "arm" | "chest" | "foot" | "hand" | "head" | "leg" | "shoulder" | "stomach" | "thigh" | "vitals" | null; push?: number; modifier?: number; toward?: Hex | "down" | "up" | null; shots?: number | null; also?: string[]; hexes?: Hex[]; to?: Hex | null; mode?: "clinging" | "flight" | "gliding" | "leaping" | "running" | "swimming" | "swinging" | "teleportation" | "tunneling" | null; thing?: string | null; power?: string | null; spread?: number; spare?: string[]; use?: string | null; unmet?: string[]; behind?: boolean; no_side_effect?: boolean; coordinate?: boolean; level?: 0 | 10 | 20 | 30; text?: string; mind?: string | null; together?: string[]; aborts?: DefenseFieldsInput[]; spot?: Point | null; surface?: number | null }
  | { do: "attack"; by: string; target: string | Hex; with?: string | null; special?: "armor" | "cover" | "grapple" | "head" | "weak_spot" | null; called?: string; fling?: boolean; roll_with?: boolean | null; advantage?: number; modifier?: number; toward?: Hex | "down" | "up" | null; spot?: Point | null; surface?: number | null }
  | { do: "autopilot"; targets: string[]; on?: boolean; temperament?: "bold" | "careful" | "fleeing" | "guarding"; target?: string | null }
  | { do: "award_experience"; points: number; targets?: string[] | null; reason?: string }
  | { do: "brace"; by: string }
  | { do: "build"; walls?: WallPlanInput[]; objects?: ObjectPlanInput[]; scenery?: SceneryInput[]; floors?: FloorPlanInput[]; lights?: LightPlanInput[] }
  | { do: "change_map"; to: string | Record<string, unknown> }
  | { do: "chat"; text: string; to?: string | null; as?: string | null }
  | { do: "check"; by: string; with: "agl" | "end" | "int" | "str"; modifier?: number }
  | { do: "check"; by: string; with: string; modifier?: number; extraordinary?: boolean; against?: string | null; against_with?: string | null; secret?: boolean }
  | { do: "condition"; target: string; with: string; met: boolean }
  | { do: "defend"; by: string; with: string; to?: Hex | null; modifier?: number; bare?: boolean }
  | { do: "delete_chat"; seq: number }
  | { do: "demolish"; targets?: string[]; scenery?: number[] }
  | { do: "deploy"; target: string; at: Hex; count?: number; side?: string | null; hidden?: boolean; altitude?: number }
  | { do: "detect"; by: string }
  | { do: "discard_character"; target: string }
  | { do: "discard_map"; target: string }
  | { do: "dismiss"; by: string; with: string }
  | { do: "door"; target: string; state: "closed" | "locked" | "open"; by?: string | null }
  | { do: "draw"; points: Point[]; colour?: string; text?: string; hidden?: boolean; height?: number }
  | { do: "end_combat" }
  | { do: "erase"; targets?: string[]; all?: boolean }
  | { do: "erase_floor"; hexes: Hex[]; elevation: number; up_to?: number | null }
  | { do: "escape"; by: string }
  | { do: "escape"; by: string; with?: string; casual?: boolean; push?: number }
  | { do: "face"; by: string; facing: number }
  | { do: "file_character"; target: string; folder?: string }
  | { do: "fire"; by: string }
  | { do: "fog"; mode?: "brush" | "off" | "sight"; forget?: boolean }
  | { do: "follow_up"; by: string; with: "slam" | "squeeze" | "throw"; to?: Hex | null }
  | { do: "forget_save_point"; seq: number }
  | { do: "go_on"; by: string }
  | { do: "go_on"; by: string; all?: boolean }
  | { do: "ground"; hexes: Hex[]; elevation?: number; cost?: number; water?: boolean }
  | { do: "hand_over"; target: string; seat: string | null; free?: boolean }
  | { do: "hold"; by: string }
  | { do: "improvise"; by: string }
  | { do: "interrupt"; by: string }
  | { do: "knockback"; target: string; hexes: number; toward: Hex | "down" | "up"; skip?: string[]; toughness?: Record<string, number> }
  | { do: "ladder"; at: Hex; base?: number | null }
  | { do: "lay_floor"; hexes: Hex[]; elevation: number; material?: string; name?: string; look?: string }
  | { do: "levels"; by: string; ocv?: number; dcv?: number; ecv?: number; dc?: number }
  | { do: "lie_down"; by: string }
  | { do: "light"; light: "dark" | "day" | "dim" }
  | { do: "march"; targets: string[]; by: Hex }
  | { do: "mark"; target: string; name: string; changes?: Record<string, number>; lasts?: "phase" | number | null; remove?: boolean; for_roll?: boolean }
  | { do: "move"; by: string; to: Hex; via?: Hex[]; mode?: "clinging" | "flight" | "gliding" | "leaping" | "running" | "swimming" | "swinging" | "teleportation" | "tunneling" | null; altitude?: number | null; noncombat?: boolean; push?: number }
  | { do: "move"; by: string; to: Hex; via?: Hex[]; mode?: "flight" | "running" | null; altitude?: number | null }
  | { do: "move_end"; from: Point; to: Point; targets?: string[] }
  | { do: "move_held"; by: string; with: string; to?: Hex | null; altitude?: number | null }
  | { do: "options"; options: Record<string, unknown> }
  | { do: "orders"; by: string; turns?: "always" | "ask" | "never" | null; rolls_with?: "always" | "ask" | "never" | null }
  | { do: "orders"; by: string; with: "ask" | "block" | "dodge" | "never" }
  | { do: "part"; by: string }
  | { do: "pass"; by: string }
  | { do: "pass_time"; minutes: number; care?: boolean }
  | { do: "pass_time"; span: "1_hour" | "1_minute" | "20_minutes" | "25_years" | "5_minutes" | "5_years" | "6_hours" | "century" | "day" | "month" | "phase" | "season" | "segment" | "turn" | "week" | "year" }
  | { do: "pause"; on?: boolean }
  | { do: "pave"; look?: string }
  | { do: "perceive"; by: string; target?: string | null; modifier?: number }
  | { do: "pick_up"; by: string }
  | { do: "place"; target: string; to: Hex; altitude?: number | null }
  | { do: "power"; by: string; with: string; on?: boolean }
  | { do: "power"; by: string; with: string; on?: boolean; from?: Point | null; to?: Point | null; at?: Hex | null; modifier?: number; text?: string; target?: string | null; use?: number }
  | { do: "presence"; by: string; targets: string[]; modifier?: number }
  | { do: "ready"; by: string; with: string }
  | { do: "recover"; by: string }
  | { do: "redo" }
  | { do: "release"; by: string }
  | { do: "release"; by: string; with?: string | null }
  | { do: "reload"; by: string; with: string }
  | { do: "remove"; target: string }
  | { do: "rename_map"; target: string; title: string }
  | { do: "repair"; target: string }
  | { do: "reshape_floor"; target: string; add?: Hex[]; remove?: Hex[] }
  | { do: "resize"; corners?: [Point, Point] | null; radius?: number | null }
  | { do: "restore"; target: string; with: string }
  | { do: "restore_map"; seq: number }
  | { do: "reveal"; points: Point[]; radius?: number; hide?: boolean; height?: number | null }
  | { do: "revert"; by: string }
  | { do: "rewind"; seq: number }
  | { do: "roll"; formula: string; as?: "killing" | "normal" | null; secret?: boolean }
  | { do: "roll"; formula: string; secret?: boolean }
  | { do: "roll_with"; by: string; points?: number | null }
  | { do: "rouse"; by: string; target: string }
  | { do: "rule"; hexes?: number; toward?: Hex | "down" | "up"; skip?: string[]; toughness?: Record<string, number>; cancel?: boolean; all?: boolean }
  | { do: "run_autopilot"; on?: boolean; pace?: "quick" | "slow" | "steady" }
  | { do: "save_character"; token: Record<string, unknown>; target?: string | null; revision?: number | null; from_file?: boolean; report?: FileReportInput | null }
  | { do: "save_point"; name: string }
  | { do: "set"; target: string; now?: Record<string, unknown> | null; name?: string; facing?: number; altitude?: number; size?: 1 | 3 | 5 | 7; owner?: string | null; side?: string; acts?: boolean; hidden?: boolean; revealed?: boolean; colour?: string; icon?: string; light?: number }
  | { do: "set_scene"; target: string; picture: string | null }
  | { do: "settings"; rulings?: "always" | "collisions" | "never"; limits?: Record<string, number>; title?: string }
  | { do: "shift"; by: string; target: string; to: Hex }
  | { do: "slide"; targets?: string[]; scenery?: number[]; by: Point; copy?: boolean; rise?: number }
  | { do: "snipe"; by: string; target: string }
  | { do: "stabilise"; by: string; target: string; modifier?: number }
  | { do: "stairs"; hexes: Hex[]; base?: number | null; material?: string }
  | { do: "stalk"; by: string; target: string }
  | { do: "stand"; by: string }
  | { do: "start_combat" }
  | { do: "switch_light"; by: string; on: boolean }
  | { do: "take_back" }
  | { do: "take_back_award"; seq: number }
  | { do: "talent"; by: string; with: string; modifier?: number; at?: Hex | null }
  | { do: "trigger"; target: string; with: string }
  | { do: "turn"; by: string }
  | { do: "undo" }
  | { do: "undo_edit"; seq: number }
  | { do: "weakness"; by: string; target: string; bonus: number };

export type Query =
  | { do: "aim"; by: string; target: string | Hex; with?: string | null; maneuver?: string; location?: "arm" | "chest" | "foot" | "hand" | "head" | "leg" | "shoulder" | "stomach" | "thigh" | "vitals" | null; push?: number; modifier?: number; toward?: Hex | "down" | "up" | null; shots?: number | null; also?: string[]; hexes?: Hex[]; to?: Hex | null; mode?: "clinging" | "flight" | "gliding" | "leaping" | "running" | "swimming" | "swinging" | "teleportation" | "tunneling" | null; thing?: string | null; power?: string | null; spread?: number; spare?: string[]; use?: string | null; unmet?: string[]; behind?: boolean; no_side_effect?: boolean; coordinate?: boolean; level?: 0 | 10 | 20 | 30; text?: string; mind?: string | null; together?: string[]; aborts?: DefenseFieldsInput[]; spot?: Point | null; surface?: number | null }
  | { do: "aim"; by: string; target: string | Hex; with?: string | null; special?: "armor" | "cover" | "grapple" | "head" | "weak_spot" | null; called?: string; fling?: boolean; roll_with?: boolean | null; advantage?: number; modifier?: number; toward?: Hex | "down" | "up" | null; spot?: Point | null; surface?: number | null }
  | { do: "answers"; by: string }
  | { do: "appraise"; sheet: Record<string, unknown> }
  | { do: "character"; target: string; draft?: DraftInput | null }
  | { do: "experience" }
  | { do: "measure"; by: string; target: string }
  | { do: "odds"; by: string; target: string | Hex; with?: string | null; maneuver?: string; location?: "arm" | "chest" | "foot" | "hand" | "head" | "leg" | "shoulder" | "stomach" | "thigh" | "vitals" | null; push?: number; modifier?: number; toward?: Hex | "down" | "up" | null; shots?: number | null; also?: string[]; hexes?: Hex[]; to?: Hex | null; mode?: "clinging" | "flight" | "gliding" | "leaping" | "running" | "swimming" | "swinging" | "teleportation" | "tunneling" | null; thing?: string | null; power?: string | null; spread?: number; spare?: string[]; use?: string | null; unmet?: string[]; behind?: boolean; no_side_effect?: boolean; coordinate?: boolean; level?: 0 | 10 | 20 | 30; text?: string; mind?: string | null; together?: string[]; aborts?: DefenseFieldsInput[]; spot?: Point | null; surface?: number | null }
  | { do: "odds"; by: string; target: string | Hex; with?: string | null; special?: "armor" | "cover" | "grapple" | "head" | "weak_spot" | null; called?: string; fling?: boolean; roll_with?: boolean | null; advantage?: number; modifier?: number; toward?: Hex | "down" | "up" | null; spot?: Point | null; surface?: number | null }
  | { do: "offers"; by: string; moving?: Record<string, unknown> }
  | { do: "roster"; search?: string; folder?: string | null; target?: string | null; most?: number }
  | { do: "route"; by: string; to: Hex; via?: Hex[]; mode?: "clinging" | "flight" | "gliding" | "leaping" | "running" | "swimming" | "swinging" | "teleportation" | "tunneling" | null; altitude?: number | null; noncombat?: boolean; push?: number }
  | { do: "route"; by: string; to: Hex; via?: Hex[]; mode?: "flight" | "running" | null; altitude?: number | null }
  | { do: "ruler"; points: Hex[]; height?: number | null }
  | { do: "sheet"; target: string }
  | { do: "suggest"; by?: string | null; temperament?: "bold" | "careful" | "fleeing" | "guarding"; target?: string | null; stay?: boolean }
  | { do: "trace"; target: string; hexes: number; toward: Hex | "down" | "up"; skip?: string[]; toughness?: Record<string, number> }
  | { do: "turn_order" };

export interface Answers {
  aim: AttackPreview;
  answers: Answers;
  appraise: OpenSheetSummary | SheetSummary;
  character: OpenedCharacter;
  experience: PartyExperience;
  measure: { cover: number; cover_mod: number | null; perceived?: "none" | "other" | "targeting"; range: number; range_mod: number } | { cover: number; range: number; range_mod: number };
  odds: { by_ac?: Record<string, number>; fan?: LandingOdds; hit?: number; hp?: number; knocks_back?: number; knocks_out?: number; note?: string } | { by_dcv?: Record<string, number>; fan?: LandingOdds; hit?: number; knocks_back?: number; levels?: Record<string, number>; levels_by_ego?: Record<string, Record<string, number>>; note?: string; stun?: number; stuns?: number };
  offers: ActionMenu;
  roster: RosterPage;
  route: MovePreview;
  ruler: Measurement;
  sheet: ShownSheet;
  suggest: Suggestion;
  trace: TrajectoryPreview;
  turn_order: TurnOrder;
}
