import type { Section } from '../../commands/declaration.ts'

export const looking: Section = {
  title: 'Looking back',
  topics: {
    review: { summary: 'A week, a month or a year at a glance', example: 'review --month' },
    findings: { summary: 'What goes with your mood', example: 'findings' },
  },
  aliases: { list: 'note list', search: 'note search', stats: 'review' },
  commands: {
    'note search': () => import('../../commands/note/search.ts'),
    'note list': () => import('../../commands/note/list.ts'),
    review: () => import('../../commands/review.ts'),
    findings: () => import('../../commands/findings.ts'),
  },
}
