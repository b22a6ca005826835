/** Finding and keeping an API key. A key file names the address that its key is for, and is used for no other. */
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

export interface FoundKey {
  value?: string
  /** `env NAME`, `file PATH`, or empty. */
  source: string
  /** Others can read the file. */
  exposed?: boolean
  problem?: string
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

function lookUp(ai: AiSettings, env: Env): FoundKey {
  const fromVariable = (name = '') => {
    const value = env[name]?.trim()
    return value ? { value, source: `env ${name}` } : undefined
  }
  return (
    fromVariable('ETRACE_AI_KEY') ??
    (ai.key_file && existsSync(ai.key_file) ? keyFromFile(ai.key_file, addressOf(ai), env) : undefined) ??
    fromVariable(ai.key_env) ?? { source: '' }
  )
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
  const folder = join(env.XDG_CONFIG_HOME || join(homeOf(env), '.config'), 'etrace')
  const own = join(folder, `ai-${new URL(address).host.replace(/[^\w.]+/g, '-')}.toml`)
  return !existsSync(own) && isFreeFor(join(folder, 'ai.toml'), address) ? join(folder, 'ai.toml') : own
}
