// The API's shapes and routes. `npm run types` generates openapi.d.ts from the OpenAPI document.
import type { components, paths } from "./openapi.js";

type Root = "/api/v1";
type Split<Path> = Path extends `${infer Head}/${infer Rest}` ? [Head, ...Split<Rest>] : [Path];
type Open<Parts> = { [N in keyof Parts]: Parts[N] extends `{${string}}` ? string : Parts[N] };

/** The route that an address such as `/chats/${number}/pins` belongs to. */
type Route<Path extends string> = `${Root}${Path}` extends keyof paths
  ? `${Root}${Path}`
  : {
      [Key in keyof paths]: Split<`${Root}${Path}`> extends Open<Split<Key>> ? Key : never;
    }[keyof paths];

type Operation<M extends Method, Path extends string> = Path extends `${infer Bare}?${string}`
  ? Operation<M, Bare>
  : NonNullable<paths[Route<Path>][M]>;
type Json<Part> = Part extends { content: { "application/json": infer Value } } ? Value : FormData;
type Field<Of, Name extends string> = Of extends { [N in Name]?: infer Value } ? Value : never;

declare global {
  type Schemas = components["schemas"];
  type Chat = Schemas["ChatSummary"];
  type Message = Schemas["Message"];
  type Person = Schemas["Person"];
  type StoredFile = Schemas["File"];

  type Method = "get" | "post" | "put" | "patch" | "delete";
  /** `Path` itself, if the API has such a route. */
  type ApiPath<M extends Method, Path extends string> = [Operation<M, Path>] extends [never]
    ? { noSuchRoute: Path }
    : Path;
  type ApiQuery<Path extends string> = Field<Field<Operation<"get", Path>, "parameters">, "query">;
  type ApiBody<M extends Method, Path extends string> = Json<
    NonNullable<Field<Operation<M, Path>, "requestBody">>
  >;
  type ApiReply<M extends Method, Path extends string> =
    Operation<M, Path> extends infer Found
      ? Found extends { responses: { 200: infer Reply } }
        ? Json<Reply>
        : never
      : never;
}
