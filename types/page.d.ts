// What a page has before any module runs.
interface Window {
  django: {
    gettext(text: string): string;
    pgettext(context: string, text: string): string;
    ngettext(one: string, many: string, count: number): string;
    interpolate(text: string, values: object, named: true): string;
  };
}

/** Written by `page_context` in chat/web/visitor.py. */
interface PageData {
  me: Schemas["Me"];
  time_zone: string;
  status: Schemas["ShownStatus"] | null;
  language: string;
  limits: { text: number; upload_bytes: number; files: number };
}

/** What `el` and `fill` take as children. */
type Content = Node | string | number | false | null | undefined | Content[];
