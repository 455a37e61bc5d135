// What shell/component.py sends.

type Command = {
  number: number;
  edit?: Edit;
  table?: Json;
  notice?: string;
  figure?: { name: string; wanted: Json };
  file?: string;
  ask?: string;
  recall?: string;
  forget?: string[];
};
type Setup = { page: string; route: string; scripts: string; markup: string; templates: Record<string, Json[]>; languages: Record<string, Language> };
type Mounting = {
  parentElement: HTMLElement;
  setStateValue: (name: string, value: unknown) => void;
  setTriggerValue: (name: string, value: unknown) => void;
  data: Setup & { outbox: string; commands: Command[]; watch: string; address: string; language: string };
};
