// A link is `#scene=NAME`, and may add `&name=FILE&data=BYTES`: the file deflated, in base64url.

export const MOST_CHARACTERS = 32_000;
const MOST_BYTES = 4 << 20;

const through = (bytes, transform) => new Blob([bytes]).stream().pipeThrough(transform);

// `undefined` if the file is too large.
export async function makeLink(scene, name, bytes) {
  const fields = new URLSearchParams({ scene });
  if (name) {
    if (bytes.length > MOST_BYTES) return;
    const packed = new Uint8Array(await new Response(through(bytes, new CompressionStream("deflate"))).arrayBuffer());
    if (packed.length > MOST_CHARACTERS * 0.75) return;
    const base64 = btoa(String.fromCharCode(...packed));
    fields.set("name", name);
    fields.set("data", base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  }
  return `${location.origin}${location.pathname}#${fields}`;
}

export const sceneOf = (hash) => new URLSearchParams(hash.slice(1)).get("scene") ?? "menu";

// The file in a link, if it has one. Throws if that is damaged or too large.
export async function fileOf(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const data = fields.get("data");
  if (data === null) return;
  if (data.length > MOST_CHARACTERS) throw new Error("it is too long");
  const [parts, damaged] = [[], new Error("it is damaged, or was cut short")];
  let size = 0;
  try {
    const packed = Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt(0));
    const reader = through(packed, new DecompressionStream("deflate")).getReader();
    for (let part; size <= MOST_BYTES && !(part = await reader.read()).done; size += part.value.length) parts.push(part.value);
  } catch {
    throw damaged;
  }
  if (size > MOST_BYTES) throw new Error("it holds more than 4 MiB");
  return new File(parts, (fields.get("name") ?? "").replace(/[^\w.-]/g, "").slice(-60).replace(/^\.*/, "") || "shared");
}
