import * as z from 'zod'
import { Text } from '../../core/fields.ts'
import { activeRules, readRules } from '../../features/rules/rules.ts'
import { ruleLines } from '../../views/rule.ts'
import { query } from '../declaration.ts'

export default query({
  summary: 'List the rules that the agent follows',
  access: 'agent',
  input: z.strictObject({
    scope: Text.optional().describe('Only this scope, such as narrative:length'),
    all: z.boolean().optional().describe('Also the rules that were replaced or retired'),
  }),
  examples: ['rules list', 'rules list --all --scope headline:length'],
  run(folder, { scope, all }) {
    const { version, rules } = all ? readRules(folder) : activeRules(folder)
    return { version, rules: rules.filter((rule) => scope === undefined || rule.scope === scope) }
  },
  view({ version, rules }, ui) {
    const learned = rules.filter((rule) => rule.source_feedback_id)
    const group = (title: string, members: typeof rules) =>
      members.length > 0 && [ui.section(title), members.map((rule) => ruleLines(rule, ui, rule.scope))]
    return [
      ui.header('Rules', `${rules.length} listed`, `version ${version}`),
      rules.length === 0 && ui.remark('No rule matches.'),
      group(
        'From the preset',
        rules.filter((rule) => !rule.source_feedback_id),
      ),
      group('From your feedback', learned),
      learned[0] && ['', ui.command(`etrace rules why ${learned[0].id}`, 'Where a rule came from, and its use:')],
    ]
  },
})
