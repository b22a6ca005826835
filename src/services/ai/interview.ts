/** Asks a person at a terminal for what `ai set` was not told. */
import { requireEndpoint } from '../../adapters/ai/connect.ts'
import { findKey, needsKey } from '../../adapters/ai/key.ts'
import { listModels } from '../../adapters/ai/probe.ts'
import { type AiSettings, addressOf, SERVICE_NAMES, type ServiceName } from '../../adapters/ai/services.ts'
import { messageOf } from '../../core/errors.ts'
import type { Env } from '../../core/io.ts'
import type { Terminal } from '../../terminal/terminal.ts'
import { harmless } from '../../terminal/text.ts'

const LISTED = 15

/** The choice with that number, or whatever was typed. */
async function pick(terminal: Terminal, question: string, choices: readonly string[]): Promise<string> {
  terminal.say(...choices.map((choice, index) => `  ${String(index + 1).padStart(2)}  ${harmless(choice)}`))
  const answer = (await terminal.ask(question)).trim()
  return choices[Number(answer) - 1] ?? answer
}

export async function askService(terminal: Terminal): Promise<{ service: ServiceName; url?: string }> {
  const answer = (await pick(terminal, 'Service [openai]:', SERVICE_NAMES)).toLowerCase() || 'openai'
  const service = SERVICE_NAMES.find((name) => name === answer)
  if (!service) return askService(terminal)
  return service === 'custom' ? { service, url: await terminal.ask('Address:') } : { service }
}

export async function askKey(terminal: Terminal, ai: AiSettings, env: Env): Promise<string | undefined> {
  if (!needsKey(ai) || findKey(ai, env).value) return undefined
  return (await terminal.ask(`Key for ${addressOf(ai)} (hidden; Enter to skip):`, { hidden: true })).trim() || undefined
}

export async function askModel(
  terminal: Terminal,
  ai: AiSettings,
  env: Env,
  key?: string,
): Promise<string | undefined> {
  let models: string[] = []
  try {
    models = await listModels(requireEndpoint(ai, env, key))
  } catch (error) {
    terminal.say(...terminal.ui.warning(harmless(`The models cannot be listed: ${messageOf(error)}`)))
  }
  return (await pick(terminal, 'Model (number or name; Enter to skip):', models.slice(0, LISTED))) || undefined
}
