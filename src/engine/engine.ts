/** The engine as a `Context` carries it. The parts for agents load at their first use. */
import type { Context } from '../services/context.ts'
import type { Engine } from '../services/engine.ts'
import { COMMAND_NAMES, loadCommand } from './catalogue.ts'
import { execute, parseInput } from './execute.ts'

export const engine: Engine<Context> = {
  commandNames: COMMAND_NAMES,
  call: async (context, name, input) => execute(await loadCommand(name), input, context),
  async describe(name) {
    const [command, { batchRefusal }] = await Promise.all([loadCommand(name), import('./agent/offered.ts')])
    return { ...command, takesJson: !!command.file && 'json' in command.file, inBatch: !batchRefusal(name, command) }
  },
  async loadStep(name) {
    const command = await loadCommand(name)
    if (command.kind !== 'mutation') throw new TypeError(`${name} is no mutation`)
    return (tx, input) => command.run(tx, parseInput(command, input, tx))
  },
  async loadBatch(operations) {
    const { coverNotes, loadSteps, replaySteps, runSteps } = await import('./agent/operations.ts')
    const steps = await loadSteps(operations)
    return {
      commands: steps.map(({ name }) => name),
      coverNotes: (folder) => coverNotes(folder, steps),
      run: (tx) => runSteps(tx, steps),
      onlyReads: steps.map(({ command }) => command.kind === 'query'),
      replay: (folder, stored) => replaySteps(folder, steps, stored),
    }
  },
  listTools: async () => (await import('./agent/tools.ts')).listTools(),
  callTool: async (context, tool, input) => (await import('./agent/tools.ts')).callTool(context, tool, input),
}
