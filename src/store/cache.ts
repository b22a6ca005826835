/** `.etrace/cache/`: values that only save time. One that is damaged, or from another build, counts as absent. */
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { systemCode } from '../core/errors.ts'
import { isLasting } from '../journal/lasting.ts'
import { BUILD } from '../package.ts'
import { readIfAny, remove, statIfAny, tempBeside, unless } from './disk.ts'
import { CACHE } from './layout.ts'

export interface Cache {
  get<T>(name: string): T | undefined
  /** Takes the value as it is now. It reaches the disk with `save`. */
  set(name: string, value: unknown): void
  /** The same for what is not JSON. */
  getBytes(name: string): Buffer | undefined
  setBytes(name: string, bytes: Buffer): void
  save(): void
}

const seal = (name: string, bytes: Buffer) => `${isLasting(name) ? '-' : BUILD} ${name} ${crc32(bytes)}`

/** A few escapes make the text ASCII, which is read back several times more quickly. */
const mostlyInAscii = (json: string) =>
  Buffer.byteLength(json) > 1.05 * json.length
    ? json
    : json.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)

export const dropCache = (root: string): void => rmSync(join(root, CACHE), { recursive: true, force: true })

/** A full or read-only disk must not fail a command that can do without a cache. */
function ifDiskAllows(write: () => void): void {
  try {
    write()
  } catch (error) {
    if (!systemCode(error)) throw error
  }
}

export function makeCacheFolder(root: string): void {
  ifDiskAllows(() => {
    if (statIfAny(root) && mkdirSync(join(root, CACHE), { recursive: true, mode: 0o700 }))
      writeFileSync(join(root, CACHE, '.gitignore'), '*\n')
  })
}

export const noCache: Cache = { get: () => undefined, set() {}, getBytes: () => undefined, setBytes() {}, save() {} }

const MOST_UNSAVED_BYTES = 8_000_000

/** With `saveEarly`, which suits a call that stages nothing, values do not pile up in memory until it ends. */
export function openCache(root: string, saveEarly = false): Cache {
  const pathOf = (name: string) => join(root, CACHE, `${encodeURIComponent(name)}.cache`)
  const seals = new Map<string, string>()
  const unsaved = new Map<string, string | Buffer>()

  function write(name: string, bytes: Buffer) {
    const sealed = seal(name, bytes)
    if (seals.get(name) === sealed) return
    const temp = tempBeside(pathOf(name))
    try {
      writeFileSync(temp, Buffer.concat([Buffer.from(`${sealed}\n`), bytes]), { mode: 0o600 })
      renameSync(temp, pathOf(name))
    } catch (error) {
      remove(temp)
      throw error
    }
  }

  function read(name: string): string | Buffer | undefined {
    if (unsaved.has(name)) return unsaved.get(name)
    const file = unless(['EACCES', 'EIO'], () => readIfAny(pathOf(name))) ?? Buffer.alloc(0)
    const bytes = file.subarray(file.indexOf('\n') + 1)
    const expected = seal(name, bytes)
    if (file.toString('utf8', 0, file.indexOf('\n')) !== expected) return undefined
    seals.set(name, expected)
    return bytes
  }

  function stage(name: string, content: string | Buffer) {
    unsaved.set(name, content)
    if (saveEarly && [...unsaved.values()].reduce((sum, { length }) => sum + length, 0) > MOST_UNSAVED_BYTES) save()
  }

  function save() {
    if (unsaved.size === 0) return
    makeCacheFolder(root)
    ifDiskAllows(() => {
      for (const [name, content] of unsaved)
        write(name, typeof content === 'string' ? Buffer.from(mostlyInAscii(content)) : content)
    })
    unsaved.clear()
  }

  return {
    get(name) {
      const json = read(name)
      return json && JSON.parse(json.toString())
    },
    set: (name, value) => stage(name, JSON.stringify(value)),
    getBytes(name) {
      const content = read(name)
      return typeof content === 'string' ? Buffer.from(content) : content
    },
    setBytes: stage,
    save,
  }
}
