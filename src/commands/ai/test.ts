import * as z from 'zod'
import { requireModel } from '../../adapters/ai/connect.ts'
import { probe } from '../../adapters/ai/probe.ts'
import { probeView } from '../../views/ai.ts'
import { action } from '../declaration.ts'

export default action({
  summary: 'Ask the model for a word and a tool call, sending nothing of the journal',
  access: 'shell',
  writes: false,
  input: z.strictObject({}),
  examples: ['ai test'],
  run: async ({ settings, env, engine }) => probe(requireModel(settings.ai, env), await engine.listTools()),
  failure: ({ error }) => error ?? undefined,
  view: probeView,
})
