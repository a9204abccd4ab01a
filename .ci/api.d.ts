// The API's replies, which the browser's JSDoc calls `Api.GameReply` and so on.
// check-browser generates build/api.d.ts from the server's own schema.

import type { paths } from "../build/api";

export * from "../build/api";
export as namespace Api;

type Method = "get" | "post";
type Content<Response> = Response extends { content: { "application/json": infer T } }
  ? T
  : unknown;
type Success<Route> = Route extends { responses: { 200: infer R } | { 201: infer R } }
  ? Content<R>
  : never;
type Below<Address> = Address extends `/api/${infer Path}` ? Path : never;

/** The paths below /api/ that take a method, each with its reply. */
type Replies<M extends Method> = {
  [P in keyof paths as paths[P] extends Record<M, object> ? Below<P> : never]: Success<paths[P][M]>;
};

export type Refusal = Partial<Content<paths["/api/game"]["get"]["responses"]["default"]>>;
export type Get = Replies<"get">;
export type Post = Replies<"post">;

/** What can be posted to below a path, such as "undo" below "game". */
export type Action<Stem extends string, P = keyof Post> = P extends `${Stem}/${infer A}`
  ? A
  : never;
