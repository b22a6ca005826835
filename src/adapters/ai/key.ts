/** Finding and keeping an API key. Each is bound to one address, and is sent to no other. */
import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { stringify } from 'smol-toml'
import * as z from 'zod'
import { EtraceError, messageOf } from '../../core/errors.ts'
import type { Env } from '../../core/io.ts'
import { check } from '../../core/problems.ts'
import { homeOf } from '../../store/settings/locate.ts'
import { readToml } from '../../store/settings/toml.ts'
import { type AiSettings, addressOf, isThisMachine, originOf } from './services.ts'
import { keysFolder, objectionTo, wasChosen } from './variable-keys.ts'

export interface FoundKey {
  value?: string
  /** `env NAME`, `file PATH`, or empty. */
  source: string
  /** Others can read the file. */
  exposed?: boolean
  problem?: string
  /** The variable that holds it, or holds a key for another address. */
  variable?: string
}

const KeyFile = z.strictObject({ key: z.string().trim().min(1), address: z.string().optional() })

/** Anything else cannot be sent in a header, and the error that says so would quote it. */
export const isKey = (text: string): boolean => /^[!-~]+$/.test(text)

function readKeyFile(path: string): z.output<typeof KeyFile> {
  const read = check(KeyFile, readToml(path, 'ai.key_file'), { settings: true })
  if (read.ok) return read.value
  throw new EtraceError('config', `${path}: ${read.problems.join('; ')}`)
}

function keyFromFile(path: string, address: string | undefined, env: Env): FoundKey {
  const source = `file ${path.startsWith(`${homeOf(env)}/`) ? `~${path.slice(homeOf(env).length)}` : path}`
  try {
    const { key, address: boundTo } = readKeyFile(path)
    if (boundTo && originOf(boundTo) !== originOf(address))
      return { source, problem: `the key in ${path} is for ${boundTo}, and is not sent to ${address}` }
    return { value: key, source, exposed: (statSync(path).mode & 0o077) !== 0 }
  } catch (error) {
    return { source, problem: messageOf(error) }
  }
}

function keyFromVariable(variable: string | undefined, address: string | undefined, env: Env): FoundKey | undefined {
  const value = variable && env[variable]?.trim()
  if (!value) return undefined
  const [source, objection] = [`env ${variable}`, objectionTo(value, address, env)]
  return { source, variable, ...(objection ? { problem: `the key in ${variable} ${objection}` } : { value }) }
}

function lookUp(ai: AiSettings, env: Env): FoundKey {
  const address = addressOf(ai)
  const general = keyFromVariable('ETRACE_AI_KEY', address, env)
  if (general?.value) return general
  if (ai.key_file && existsSync(ai.key_file)) return keyFromFile(ai.key_file, address, env)
  // A key for another service is no obstacle to a local server that the person has chosen.
  const obstacle = general && (needsKey(ai) || !wasChosen(address, env)) ? general : undefined
  return keyFromVariable(ai.key_env, address, env) ?? obstacle ?? { source: '' }
}

export function findKey(ai: AiSettings, env: Env): FoundKey {
  const found = lookUp(ai, env)
  if (found.value === undefined || isKey(found.value)) return found
  return { source: found.source, problem: `the key in ${found.source} has a space or a character that no key has` }
}

export const needsKey = (ai: AiSettings): boolean => ai.provider !== undefined && !isThisMachine(addressOf(ai))

export const maskedKey = (key = ''): string => (key === '' ? '' : `…${key.length >= 12 ? key.slice(-4) : ''}`)

export const keyFileText = (key: string, address: string): string => stringify({ key, address: originOf(address) })

/** Whether a key for this address may be saved at a path without losing another service's. */
export function isFreeFor(path: string, address: string): boolean {
  if (!existsSync(path)) return true
  try {
    return originOf(readKeyFile(path).address) === originOf(address)
  } catch {
    return false
  }
}

/** `ai.toml`, or a name of the address's own where that holds another key. */
export function defaultKeyFile(address: string, env: Env): string {
  const folder = keysFolder(env)
  const own = join(folder, `ai-${new URL(address).host.replace(/[^\w.]+/g, '-')}.toml`)
  return !existsSync(own) && isFreeFor(join(folder, 'ai.toml'), address) ? join(folder, 'ai.toml') : own
}
