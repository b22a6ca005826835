import type { Section } from '../declaration.ts'

export const loop: Section = {
  title: 'The feedback loop',
  topics: {
    rules: { summary: 'The rules that your feedback became, and their use', example: 'rules list' },
  },
  commands: {
    'note write': () => import('../note/write.ts'),
    'rules list': () => import('../rules/list.ts'),
  },
}
