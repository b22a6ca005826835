/** `.etrace/state/`: what one machine must remember, and no other should. Each write is whole and durable. */
import { dirname, join } from 'node:path'
import { makeDirectory, privateDirectory, readIfEver, replaceFile, syncDirectory, uniqueName } from './disk.ts'
import { SCRATCH, STATE } from './layout.ts'
import { parseLine } from './log-source.ts'

/** A path in the state directory, with its parents made unless `make` is false. */
export function statePath(root: string, name: string, make = true): string {
  if (make) makeDirectory(dirname(join(privateDirectory(root, STATE), name)))
  return join(root, STATE, name)
}

const jsonName = (name: string) => (name.endsWith('.json') ? name : `${name}.json`)

/** Undefined if there is none, or it is no JSON. */
export const readState = (root: string, name: string): unknown =>
  parseLine(readIfEver(statePath(root, jsonName(name), false))?.toString() ?? 'null') ?? undefined

export function writeState(root: string, name: string, value: unknown): void {
  const path = statePath(root, jsonName(name))
  replaceFile(path, `${JSON.stringify(value, null, 2)}\n`)
  syncDirectory(dirname(path))
}

/** A free path for a large file on its way into the folder. One that is never adopted goes after its process has. */
export const scratchFile = (root: string): string => join(privateDirectory(root, SCRATCH), uniqueName())
