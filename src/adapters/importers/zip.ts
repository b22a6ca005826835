/** A zip as a tree. It is never unpacked, so no name inside it ever becomes a path on disk. */

import { isUtf8 } from 'node:buffer'
import { statSync } from 'node:fs'
import { crc32 } from 'node:zlib'
import yauzl, { type Entry as Member, type ZipFile } from 'yauzl'
import { EtraceError, messageOf } from '../../core/errors.ts'
import { ascending } from '../../core/order.ts'
import type { Skip } from '../../features/imports/entry.ts'
import { countText, LIMITS, refuseOverLimit, sizeText } from './limits.ts'
import { byName, isHidden, type SourceFile, type Tree, Unreadable } from './source.ts'

export type ZipTree = Tree & { close(): void }

/** macOS writes UTF-8 names without setting the flag that says so. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Member): string {
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? 0x800 : 0)
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false).replace(/^(?:\.?\/)+/, '')
}

const isLink = (member: Member) => member.externalFileAttributes >>> 28 === 0xa

async function* checkedStream(zip: ZipFile, member: Member): AsyncGenerator<Buffer> {
  if (member.isEncrypted()) throw new Unreadable('locked with a password; unpack the zip and import the folder')
  let checksum = 0
  try {
    for await (const chunk of await zip.openReadStreamPromise(member)) {
      checksum = crc32(chunk, checksum)
      yield chunk
    }
  } catch (error) {
    throw new Unreadable(`damaged in the zip (${messageOf(error)}); export it again`)
  }
  if (checksum !== member.crc32) throw new Unreadable('damaged in the zip (wrong checksum); export it again')
}

function memberFile(zip: ZipFile, member: Member, path: string, label: string): SourceFile {
  const stream = () => checkedStream(zip, member)
  const bytes = async () => {
    const chunks: Buffer[] = []
    for await (const chunk of stream()) chunks.push(chunk)
    return Buffer.concat(chunks)
  }
  return {
    path,
    label,
    origin: label,
    size: member.uncompressedSize,
    modified: member.getLastModDate().getTime(),
    stream,
    bytes,
  }
}

async function membersOf(zip: ZipFile, label: string, skipped: Skip[]): Promise<Map<string, SourceFile>> {
  if (zip.entryCount > LIMITS.files) refuseOverLimit(label, `${countText(LIMITS.files)} files`)
  const members = new Map<string, SourceFile>()
  let unpacked = 0
  for await (const member of zip.eachEntry()) {
    const path = nameOf(member)
    const skip = (reason: string) => skipped.push({ path: `${label}/${path}`, reason })
    unpacked += member.uncompressedSize
    if (unpacked > LIMITS.zipBytes) refuseOverLimit(label, `${sizeText(LIMITS.zipBytes)} for an unpacked zip`)
    if (path === '' || path.endsWith('/')) continue
    if (path.split('/').includes('..')) skip('its name leads out of the zip')
    else if (isLink(member)) skip('a link, not a file')
    else if (members.has(path)) skip('a second file of that name in the zip')
    else members.set(path, memberFile(zip, member, path, `${label}/${path}`))
  }
  return members
}

export async function openZip(absolute: string, label: string, skipped: Skip[]): Promise<ZipTree> {
  if (statSync(absolute).size > LIMITS.zipBytes) refuseOverLimit(label, `${sizeText(LIMITS.zipBytes)} for a zip`)
  let zip: ZipFile | undefined
  try {
    zip = await yauzl.openPromise(absolute, { autoClose: false, decodeStrings: false })
    const members = await membersOf(zip, label, skipped)
    const files = [...members.values()]
      .filter((file) => !file.path.split('/').some(isHidden))
      .sort((a, b) => ascending(a.path, b.path))
    return { files, single: false, at: (path) => members.get(path), named: byName(files), close: () => zip?.close() }
  } catch (error) {
    zip?.close()
    if (error instanceof EtraceError) throw error
    throw new Unreadable(`not a readable zip (${messageOf(error)}); it may be cut short, so export it again`)
  }
}
