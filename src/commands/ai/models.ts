import * as z from 'zod'
import { requireEndpoint } from '../../adapters/ai/connect.ts'
import { listModels } from '../../adapters/ai/probe.ts'
import { action } from '../declaration.ts'

const SHOWN = 40

export default action({
  summary: "List the service's models",
  access: 'shell',
  writes: false,
  input: z.strictObject({}),
  examples: ['ai models'],
  async run({ settings, env }) {
    const models = await listModels(requireEndpoint(settings.ai, env))
    return { models, count: models.length, current: settings.ai.model ?? null }
  },
  view: ({ models, count, current }, ui) => [
    ui.header('Models', String(count)),
    models
      .filter((name, index) => index < SHOWN || name === current)
      .map((name) => (name === current ? ui.hang(ui.good('  ● '), ui.bold(name)) : ui.hang('    ', name))),
    count > SHOWN && ui.remark('--json lists them all.'),
    ui.command('etrace ai set --model NAME'),
  ],
})
