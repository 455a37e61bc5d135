// The shapes that Python sends. playground/blocks.py says what each field means.

type Spot = [number, number];
type Json = Record<string, any>;
type Edit = { op: string } & Json;
type Figure = { data: Json[]; layout: Json };

type Choice = { text: string; edit: Edit; chosen: boolean | null; shortcut: string; disabled: boolean; undoable: boolean };
type ButtonsSpec = { label: string; options: Choice[]; style: string };
type SelectSpec = { label: string; options: Choice[]; placeholder: string; labelled: boolean };
type SliderSpec = {
  label: string;
  name: string;
  values: number[];
  texts: string[];
  position: number;
  text: string;
  hint: string;
  disabled: boolean;
};
type CopySpec = { label: string; text: string };
type NoteSpec = { text: string; title: string; tone: string; frames: string[] };
type ReadoutsSpec = { values: Record<string, string[]> };
type TableSpec = { header: string[]; rows: string[][]; colours: string[]; frames: string[][] };
type ChartSpec = {
  label: string;
  figure: Figure;
  tracks: { trace: number; attribute: string; values: any[] }[];
  cursor: number[];
  picks: [string, string] | null;
};
type Look = { name: string; colour: string; symbol: string; path: string };
type MarksSpec = { x: number[]; y: number[]; label: number[]; role: number[]; looks: Look[]; wrong: string };
type FieldSpec = {
  columns: string;
  rows: string | null;
  size: number;
  powers: number[][];
  theta: string;
  frames: number;
  names: string[];
  colours: string[];
  response: string | null;
  reach: number;
  level: number | null;
  line: Json;
};
type BoardSpec = { backdrop: ChartSpec; marks: MarksSpec; field: FieldSpec | null };
type GroupSpec = { blocks: BlockSpec[]; style: string };
type BlockSpec = { kind: string } & Json;
type PenSpec = {
  looks: Look[];
  decimals: [number, number];
  can_add_class: boolean;
  can_place_test: boolean;
  locked: boolean;
  hidden: boolean;
  rails: number[];
};
type Picture = {
  board: BoardSpec;
  pen: PenSpec;
  slots: Record<string, BlockSpec[] | null>;
  layout: string;
  after_edit: string;
  training_points: number;
  fitted_points: number;
  key: string;
  iterations: number[];
  caption: string;
  view: string;
};
type Update = { slots: Record<string, BlockSpec[]>; bundle: FieldSpec | null };
type Edited = { changes: Json; whole: boolean; link: string | null; notice: string };
type Command = { number: number; edit?: Edit; notice?: string; image?: { figure: Figure; format: string } };
type Mounting = {
  parentElement: HTMLElement;
  setStateValue: (name: string, value: unknown) => void;
  setTriggerValue: (name: string, value: unknown) => void;
  data: {
    page: string;
    route: string;
    scripts: string;
    markup: string;
    templates: Record<string, Json[]>;
    outbox: string;
    commands: Command[];
    watch: string;
    address: string;
  };
};

// The shapes that the scripts pass among themselves.

/** A scene, and the edits to it that the server has yet to confirm. */
type Version = { scene: Json | null; edits: Edit[] };
/** `continues`: part of the last undo step. `live`: the gesture is still going. `dragged`: it ends on the final fit. */
type Manner = { continues?: boolean; live?: boolean; dragged?: boolean };
/** How things stood when a picture was asked for. */
type Asked = { edits: Set<Edit>; replay: boolean; manner: Manner };
type Mark = { x: number; y: number; label: number; role: number; index: number };
/** What a block needs from the screen that it is on. */
type Host = {
  template: () => Json;
  edit: (edit: Edit, manner?: Manner) => void;
  release: () => void;
  notify: (text: string) => void;
  settled: () => boolean;
};
type Block = { root: HTMLElement; update: (spec: any) => void; show?: (frame: number, moving: boolean) => void; dispose?: () => void };

declare var Plotly: {
  react: (root: HTMLElement, data: Json[], layout: Json, config: Json) => Promise<unknown>;
  purge: (root: HTMLElement) => void;
  downloadImage: (figure: Figure, options: Json) => Promise<unknown>;
};
