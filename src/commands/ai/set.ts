import { chmodSync } from 'node:fs'
import { dirname, relative } from 'node:path'
import { requireModel } from '../../adapters/ai/connect.ts'
import { defaultKeyFile, findKey, isFreeFor, isKey, keyFileText } from '../../adapters/ai/key.ts'
import { type Probe, probe } from '../../adapters/ai/probe.ts'
import { type AiSettings, addressOf } from '../../adapters/ai/services.ts'
import { bindKey, noteChosen } from '../../adapters/ai/variable-keys.ts'
import { EtraceError } from '../../core/errors.ts'
import type { Settings } from '../../journal/settings.ts'
import { Choice, chosenSettings } from '../../services/ai/choice.ts'
import { askKey, askModel, askService } from '../../services/ai/interview.ts'
import type { Context } from '../../services/context.ts'
import { createJournal } from '../../services/init/create.ts'
import type { Change } from '../../store/changes.ts'
import { followLinks, makeDirectory, readIfAny, replaceFile } from '../../store/disk.ts'
import { withKey } from '../../store/settings/edit-key.ts'
import { createTerminal, type Terminal } from '../../terminal/terminal.ts'
import { uiFor } from '../../terminal/ui.ts'
import { describeAi, probeView, settingsView } from '../../views/ai.ts'
import { action } from '../declaration.ts'

async function typedKey(terminal: Terminal): Promise<string> {
  const key = (
    await (terminal.interactive ? terminal.ask('Key (hidden):', { hidden: true }) : terminal.readAll())
  ).trim()
  if (key === '') throw new EtraceError('invalid_input', 'key: stdin was empty')
  return key
}

/** A file that was named is used as it is. Otherwise another service's key is never written over. */
function keyFileFor(ai: AiSettings, named: boolean, context: Context): string {
  const address = addressOf(ai) ?? ''
  return ai.key_file && (named || isFreeFor(ai.key_file, address)) ? ai.key_file : defaultKeyFile(address, context.env)
}

function refuseKeyInJournal(keyFile: string | undefined, { data_dir }: Settings): void {
  if (!keyFile || !`${followLinks(dirname(keyFile))}/`.startsWith(`${followLinks(data_dir)}/`)) return
  const problem = `key_file: ${keyFile} is inside the journal folder, which is synced, exported and read by agents`
  throw new EtraceError('invalid_input', problem, 'name a file elsewhere with --key-file')
}

/** It has no diff, since the file may hold a password. */
function localChange({ localFile, data_dir }: Settings, text: string): Change[] {
  const before = readIfAny(localFile)?.toString()
  return before === text
    ? []
    : [{ path: relative(data_dir, localFile), action: before === undefined ? 'create' : 'edit' }]
}

function saveKey(path: string, key: string, address: string): void {
  makeDirectory(dirname(path))
  if (readIfAny(path)) chmodSync(path, 0o600)
  replaceFile(followLinks(path), keyFileText(key, address))
}

/** Only naming its variable moves a key from the address that it has. */
function bindVariable(ai: AiSettings, { key_env }: Choice, { env }: Context): void {
  noteChosen(addressOf(ai), env)
  const found = findKey(ai, env)
  const key = key_env ? env[key_env]?.trim() : found.variable && found.value
  if (key) bindKey(key, addressOf(ai), env)
}

interface Trial {
  test?: Probe
  next?: string
}

async function tryModel(ai: AiSettings, { env, engine }: Context): Promise<Trial> {
  try {
    return { test: await probe(requireModel(ai, env), await engine.listTools()) }
  } catch (error) {
    if (!(error instanceof EtraceError)) throw error
    const { provider = '', model = '' } = ai
    const test = { ok: false, ms: null, reply: null, tools: null, error: error.message, provider, model }
    return { test, next: error.hint ?? undefined }
  }
}

export default action({
  summary: 'Choose the AI service, its model and its key',
  access: 'owner',
  writes: true,
  input: Choice,
  positionals: ['service'],
  examples: ['ai set ollama --model qwen3 --dry-run', 'ai set anthropic --dry-run'],
  async ask(input, terminal, context) {
    const known = input.provider || input.url || (context.configPath && context.settings.ai.provider)
    return terminal.interactive && !input.service && !known ? askService(terminal) : {}
  },
  async run(context, choice) {
    const { env, io, dryRun } = context
    const terminal = createTerminal(io, () => uiFor(io.stderr, env))
    const asks = terminal.interactive && !dryRun
    const ai = chosenSettings(context.configPath ? context.settings.ai : {}, choice, context)
    if (!dryRun) bindVariable(ai, choice, context)
    const key = choice.key_stdin ? await typedKey(terminal) : asks ? await askKey(terminal, ai, env) : undefined
    if (key && !isKey(key))
      throw new EtraceError('invalid_input', 'key: give the key alone, on one line with no spaces')
    if (key) ai.key_file = keyFileFor(ai, choice.key_file !== undefined, context)
    if (asks && !ai.model) ai.model = await askModel(terminal, ai, env, key)

    const made = context.configPath ? undefined : createJournal(context, { language: choice.language })
    const { settings } = context
    if (key || choice.key_file) refuseKeyInJournal(ai.key_file, settings)
    const text = withKey(readIfAny(settings.localFile)?.toString() ?? '', 'ai', ai)
    if (!dryRun) {
      if (key && ai.key_file) saveKey(ai.key_file, key, addressOf(ai) ?? '')
      replaceFile(followLinks(settings.localFile), text)
    }
    const next = 'run "etrace ai models", then "etrace ai set --model NAME"'
    const outcome: Trial = !ai.model ? { next } : choice.no_test || dryRun ? {} : await tryModel(ai, context)
    return {
      ...describeAi(ai, env, settings.localFile),
      saved: !dryRun,
      ...(dryRun && { changes: [...(await context.changes()), ...localChange(settings, text)] }),
      ...outcome,
      ...(made && { created_folder: made.root }),
    }
  },
  failure: ({ test }) => (test?.error ? `the settings are saved, but ${test.error.replace(/^ai: /, '')}` : undefined),
  view: (result, ui) => [
    settingsView(result, ui),
    result.created_folder && ui.done(`Made a journal in ${ui.path(result.created_folder)}`),
    result.saved && ui.done(`Saved in ${ui.path(result.config)}`),
    result.test && probeView(result.test, ui),
    result.next && ui.text(`Next, ${result.next}.`),
    result.test?.tools && ui.command('etrace run daily'),
  ],
})
