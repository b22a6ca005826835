import type { Section } from '../declaration.ts'

export const looking: Section = {
  title: 'Looking back',
  topics: {
    review: { summary: 'A week, a month or a year at a glance', example: 'review --month' },
    findings: { summary: 'What goes with your mood', example: 'findings' },
  },
  commands: {
    'note search': () => import('../note/search.ts'),
    'note list': () => import('../note/list.ts'),
    review: () => import('../review.ts'),
    findings: () => import('../findings.ts'),
  },
}
