/**
 * A key in a variable has no address beside it, so this machine notes where each one first went, by its digest. The
 * notes are kept outside every journal, since a journal's settings can come from someone else.
 */
import { dirname, join } from 'node:path'
import * as z from 'zod'
import { EtraceError } from '../../core/errors.ts'
import { sha256 } from '../../core/hash.ts'
import type { Env } from '../../core/io.ts'
import { makeDirectory, readIfAny, replaceFile } from '../../store/disk.ts'
import { homeOf } from '../../store/settings/locate.ts'
import { addressOf, originOf, SERVICES } from './services.ts'

const Bindings = z.object({
  /** The addresses that `ai set` was given. */
  chosen: z.array(z.string()),
  keys: z.record(z.string(), z.string()),
})
type Bindings = z.infer<typeof Bindings>

export const keysFolder = (env: Env): string => join(env.XDG_CONFIG_HOME || join(homeOf(env), '.config'), 'etrace')
const pathOf = (env: Env) => join(keysFolder(env), 'ai-addresses.json')

function read(env: Env): Bindings {
  const text = readIfAny(pathOf(env))?.toString()
  try {
    return text ? Bindings.parse(JSON.parse(text)) : { chosen: [], keys: {} }
  } catch {
    throw new EtraceError('config', `ai: ${pathOf(env)} is damaged`, 'delete it, and run "etrace ai set"')
  }
}

function save(env: Env, bindings: Bindings): void {
  makeDirectory(dirname(pathOf(env)))
  replaceFile(pathOf(env), `${JSON.stringify(bindings, null, 2)}\n`)
}

export const wasChosen = (address: string | undefined, env: Env): boolean =>
  read(env).chosen.includes(originOf(address) ?? '')

export function noteChosen(address: string | undefined, env: Env): void {
  const [origin, bindings] = [originOf(address), read(env)]
  if (origin && !bindings.chosen.includes(origin)) save(env, { ...bindings, chosen: [...bindings.chosen, origin] })
}

export function bindKey(key: string, address: string | undefined, env: Env): void {
  const [origin, bindings] = [originOf(address), read(env)]
  if (origin && bindings.keys[sha256(key)] !== origin)
    save(env, { ...bindings, keys: { ...bindings.keys, [sha256(key)]: origin } })
}

/** Why a variable's key may not go to an address; undefined if it may. */
export function objectionTo(key: string, address: string | undefined, env: Env): string | undefined {
  const { chosen, keys } = read(env)
  const [origin = '', boundTo] = [originOf(address), keys[sha256(key)]]
  if (boundTo) return boundTo === origin ? undefined : `is for ${boundTo}, and is not sent to ${address}`
  const named = Object.values(SERVICES).some((service) => originOf(addressOf(service)) === origin)
  if (named || chosen.length === 0 || chosen.includes(origin)) return undefined
  return `is not sent to ${address}, which "etrace ai set" did not choose`
}
