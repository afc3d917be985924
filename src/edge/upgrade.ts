// How the Worker hands a socket to an object. A token comes later, in the hello, so the owner's
// `authenticate` runs in the object, and needs the request that the Worker saw.

const HEADER = "Edgecade-Url";

/** `url` is for the object to read. */
export function forwarded(url: string, seen: Request): Request {
  const request = new Request(url, seen);
  request.headers.set(HEADER, seen.url);
  return request;
}

export function asSeen(request: Request): Request {
  const seen = new Request(request.headers.get(HEADER) ?? request.url, request);
  seen.headers.delete(HEADER);
  return seen;
}
