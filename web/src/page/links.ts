// Links that hold a program and its machine. The format is kept for good; docs/web.md describes it.

import { type Bytes, MEGABYTE, TooLarge, deflate, fromBase64, inflate, toBase64, toUtf8 } from "../bytes";
import type { Source } from "../player/source";

const VERSION = 1;
const LARGEST_PROGRAM = MEGABYTE;
const LONGEST_LINK = 4 * LARGEST_PROGRAM;
/** The fields that hold a deflated file, and that file's extension. */
const PACKED = { p: "p", basz: "bas", tzx: "tzx" } as const;
const CUT = "This link is cut short or damaged. Chat programs cut long links: ask for it again, or for the file.";

/** A source, or the address of one. */
export type Linked = Source & { address?: string };

/** `+` stays `+`, unlike in a form, since BASIC is full of it. */
function fieldsOf(fragment: string): Map<string, string> {
  const pairs = [...fragment.matchAll(/(?:^#?|&)(\w+)=([^&]*)/g)];
  return new Map(pairs.map(([, name = "", value = ""]) => [name, value]));
}

/** Whether it is meant for us, and not the name of a place in the page. */
export const isLink = (fragment: string): boolean => fragment.includes("=");

export async function readLink(fragment: string): Promise<Linked> {
  const tooLarge = new Error(
    `This link holds more than ${LARGEST_PROGRAM / MEGABYTE} MB, which is too much for a ZX81.`,
  );
  if (fragment.length > LONGEST_LINK) throw tooLarge;
  const fields = fieldsOf(fragment);
  const get = (name: string): string | undefined => {
    try {
      return fields.has(name) ? decodeURIComponent(fields.get(name) ?? "") : undefined;
    } catch (cause) {
      throw new Error(CUT, { cause });
    }
  };
  const version = get("v") ?? "1";
  if (!/^\d+$/.test(version)) throw new Error(CUT);
  if (Number(version) > VERSION)
    throw new Error("This link was made by a later version of the page. Reload to get that version.");

  const settings = { ram: get("ram") ?? "auto", tv: get("tv") ?? "pal" };
  const machine = { settings, program: get("program"), joystick: get("joystick") };
  const stem = (get("name") || "link").replace(/[/\\]/g, "_");
  const file = (extension: string, bytes: Bytes): Linked => {
    if (bytes.length === 0) throw new Error(CUT);
    if (bytes.length > LARGEST_PROGRAM) throw tooLarge;
    return { ...machine, name: `${stem}.${extension}`, bytes, isText: extension === "bas" };
  };

  const [game, address, listing] = [get("game"), get("src"), get("bas")];
  if (game) return { ...machine, name: game };
  if (address) return { ...machine, name: address, address };
  if (listing) return file("bas", toUtf8(listing));
  for (const [field, extension] of Object.entries(PACKED)) {
    const data = get(field);
    if (data === undefined) continue;
    const unpack = async (): Promise<Bytes> => inflate(fromBase64(data), LARGEST_PROGRAM);
    const bytes = await unpack().catch((cause: unknown) => {
      throw cause instanceof TooLarge ? tooLarge : new Error(CUT, { cause });
    });
    return file(extension, bytes);
  }
  throw new Error(CUT);
}

/** For a shipped game, or a source whose name ends in .p, .bas or .tzx. */
export async function writeLink({ name, bytes, settings, program, joystick }: Source): Promise<string> {
  const fields = {
    v: `${VERSION}`,
    ram: settings?.ram === "auto" ? undefined : settings?.ram,
    tv: settings?.tv === "pal" ? undefined : settings?.tv,
    program,
    joystick,
    // The data comes last, so that a cut anywhere is noticed.
    ...(bytes ? await pack(name, bytes) : { game: name }),
  };
  // A chat program may take a bracket or a quote for the link's end.
  const encode = (text: string): string =>
    encodeURIComponent(text.toWellFormed()).replace(/[!'()*]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  const pairs = Object.entries(fields).flatMap(([field, value]) =>
    value === undefined ? [] : `${field}=${encode(value)}`,
  );
  return `#${pairs.join("&")}`;
}

async function pack(name: string, bytes: Bytes): Promise<Record<string, string>> {
  if (bytes.length > LARGEST_PROGRAM)
    throw new Error(`${name} is over ${LARGEST_PROGRAM / MEGABYTE} MB, which is too much for a link.`);
  const [field = "p"] = Object.entries(PACKED).find(([, extension]) => name.endsWith(`.${extension}`)) ?? [];
  const base64 = toBase64(await deflate(bytes));
  return { name: stemOf(name), [field]: base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") };
}

export const stemOf = (name: string): string => name.replace(/(?<=.)\.[^.]*$/, "");
