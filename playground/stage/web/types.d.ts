// The shapes that Python sends. `make lint` writes the rest to blocks.d.ts, from picture/blocks.py.

type Spot = [number, number];
type Json = Record<string, any>;
type Edit = { op: string } & Json;
type Figure = { data: Json[]; layout: Json };
type BlockSpec = { kind: string } & Json;
type Edited = { changes: Json; whole: boolean; link: string | null; summary: Summary; notice: string };
/** Its own name for itself, and the stage's words in it. */
type Language = { name: string; words: Record<string, string> };
type Summary = { title: string; blank: boolean; own: boolean; assignment?: string; student?: string };

// The shapes that the scripts pass among themselves.

/** A scene, the edits to it that the server has yet to confirm, and any table that its points came from. */
type Version = { scene: Json | null; edits: Edit[]; summary: Summary; imported?: Imported };
/** `edited`: the points have been changed since they were taken from the table. */
type Imported = { table: Json; edited: boolean };
/**
 * `continues`: part of the last undo step. `aside`: no step at all, and Undo leaves it in place.
 * `table`: the one that this edit's points come from.
 * `live`: the gesture is still going. `dragged`: it ends on the final fit.
 */
type Gesture = { continues?: boolean; aside?: boolean; table?: Json; live?: boolean; dragged?: boolean };
/** What to call a saved file, and what to say afterwards. */
type SavedAs = { name: string; done: string };
type Keeper = { read: (key: string) => Json | null; write: (key: string, value: Json) => boolean };
/** How things stood when a picture was asked for. */
type Asked = { edits: Set<Edit>; replay: boolean; gesture: Gesture };
type Mark = { x: number; y: number; label: number; test: boolean; generated: boolean; index: number };
/** A shape on a canvas. `thickness` is its outline's, as a share of its radius. */
type Stamp = { path: string; at: Spot; radius: number; opacity: number; fill: string; outline: string; thickness: number };
/** Sends an ask to Python, and gives back the messages of its answer. It throws if Python is out of reach. */
type Transport = (body: Json, signal: AbortSignal) => AsyncIterable<Json>;
type Surroundings = {
  page: string;
  templates: Record<string, Json[]>;
  transport: Transport;
  history: import("./history.js").History;
  onConfirmed: () => void;
  /** Whether a menu lies over the plot. */
  covered: () => boolean;
};
/** What a block needs from the screen that it is on. */
type Host = {
  template: () => Json;
  edit: (edit: Edit, gesture?: Gesture) => void;
  release: () => void;
  notify: (text: string) => void;
  settled: () => boolean;
  save?: (file: string, as?: SavedAs) => void;
};
type Block = {
  root: HTMLElement;
  update: (spec: any) => void;
  show?: (frame: number, moving: boolean) => void;
  land?: (moment: number | null) => void;
  dispose?: () => void;
};

declare var Plotly: {
  react: (root: HTMLElement, data: Json[], layout: Json, config: Json) => Promise<unknown>;
  relayout: (root: HTMLElement, changes: Json) => Promise<unknown>;
  purge: (root: HTMLElement) => void;
  toImage: (root: Element, options: Json) => Promise<string>;
};
