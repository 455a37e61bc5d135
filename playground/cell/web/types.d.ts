/** The part of anywidget's model that the playground uses. */
type WidgetModel = {
  get: (name: string) => any;
  set: (name: string, value: unknown) => void;
  save_changes: () => void;
  send: (content: Json) => void;
  on: (event: string, listener: (...details: any[]) => void) => void;
  off: (event: string, listener: (...details: any[]) => void) => void;
};
type CellFrame = HTMLIFrameElement & { model: WidgetModel };

/** The address of the page that every playground of a notebook shows. */
declare var logisticPlaygroundPage: string | undefined;
