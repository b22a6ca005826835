import { createHash } from 'node:crypto'

/** Lower-case hex SHA-256 of bytes, or of a text's UTF-8. */
export const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex')

/** 32 bits, unsigned. */
export function fnv1a(text: string): number {
  let hash = 0x811c9dc5
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  return hash >>> 0
}

/** Tells a few short texts apart, as in the name of a cache, without the milliseconds that loading SHA-256 takes. */
export const shortHash = (text: string): string => fnv1a(text).toString(36)

/** The id that git gives an object, with the hash that made the id `like`. */
export const gitObjectId = (type: 'blob' | 'tree', bytes: Buffer, like: string): string =>
  createHash(like.length === 64 ? 'sha256' : 'sha1')
    .update(`${type} ${bytes.length}\0`)
    .update(bytes)
    .digest('hex')

/** Whether a blob holds these bytes. With `core.autocrlf`, git stores them with other line ends. */
export const isBlobOf = (bytes: Buffer, id: string): boolean =>
  gitObjectId('blob', bytes, id) === id || gitObjectId('blob', withLfBytes(bytes), id) === id

export const withLfBytes = (bytes: Buffer): Buffer =>
  Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')

/** Two files that are both missing are the same too. */
export const sameBytes = (a: Buffer | undefined, b: Buffer | undefined): boolean => (a && b ? a.equals(b) : a === b)
