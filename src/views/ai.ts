/** The AI settings as `ai` and `ai set` report them, and the views that they share with `ai test`. */
import { findKey, maskedKey, needsKey } from '../adapters/ai/key.ts'
import type { Probe } from '../adapters/ai/probe.ts'
import { type AiSettings, addressOf, isExposed, isThisMachine, PROVIDER_LABELS } from '../adapters/ai/services.ts'
import type { Env } from '../core/io.ts'
import type { Ui, View } from '../terminal/ui.ts'

export function describeAi(ai: AiSettings, env: Env, config: string) {
  const key = findKey(ai, env)
  return {
    configured: Boolean(ai.provider && ai.model),
    provider: ai.provider ?? null,
    service: ai.provider ? PROVIDER_LABELS[ai.provider] : null,
    model: ai.model ?? null,
    base_url: addressOf(ai) ?? null,
    key: {
      needed: needsKey(ai),
      found: key.value !== undefined,
      source: key.source,
      masked: maskedKey(key.value),
      exposed: key.exposed ?? false,
      problem: key.problem ?? null,
    },
    config,
  }
}

export function settingsView({ service, base_url, model, key }: ReturnType<typeof describeAi>, ui: Ui): View {
  if (!base_url) return [ui.header('AI', 'no service is set'), ui.command('etrace ai set', 'Choose one:')]
  const absent = key.needed ? ui.caution('not found') : 'none needed'
  const local = isThisMachine(base_url)
  return [
    ui.header('AI', service),
    ui.fields([
      ['Address', base_url],
      ['Model', model ?? ui.caution('not set')],
      ['Key', key.found ? `${key.masked} ${ui.dim(`from ${key.source}`)}` : absent],
    ]),
    key.problem && ui.warning(key.problem),
    key.exposed && ui.warning('Other users can read the key file. Make it yours alone with chmod 600.'),
    isExposed(base_url) && ui.warning('This address is not encrypted, so nothing is sent to it.'),
    ui.remark(
      local
        ? 'This address is on this machine.'
        : 'A task sends your journal to this address, but for what is private.',
    ),
  ]
}

export const probeView = ({ ok, ms, reply, model }: Probe, ui: Ui): View =>
  ms === null
    ? ui.failed(`${model} did not answer`)
    : [
        ui.done(`${model} answered in ${ms} ms${reply ? `: ${reply}` : ''}`),
        ok ? ui.done("It takes a task's tools, and a prompt as long as a task's") : ui.failed('It cannot do a task'),
      ]
