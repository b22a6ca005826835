import type { Section } from '../../commands/declaration.ts'

export const looking: Section = {
  title: 'Looking back',
  topics: {
    recall: { summary: 'Ask what you wrote about something', example: 'recall "what helps me sleep?"' },
    remember: { summary: 'Keep a person, a fact or a goal in mind', example: 'remember "Mia is my sister"' },
    memory: { summary: 'What you and the agent keep in mind', example: 'memory list' },
    summary: { summary: "The agent's summaries of weeks, months and years", example: 'summary list' },
    review: { summary: 'A week, a month or a year at a glance', example: 'review --month' },
    findings: { summary: 'What goes with your mood', example: 'findings' },
  },
  aliases: { list: 'note list', search: 'note search', stats: 'review' },
  commands: {
    'note search': () => import('../../commands/note/search.ts'),
    'note list': () => import('../../commands/note/list.ts'),
    recall: () => import('../../commands/recall.ts'),
    remember: () => import('../../commands/remember.ts'),
    'memory list': () => import('../../commands/memory/list.ts'),
    'memory add': () => import('../../commands/memory/add.ts'),
    'memory close': () => import('../../commands/memory/close.ts'),
    'memory forget': () => import('../../commands/memory/forget.ts'),
    'summary list': () => import('../../commands/summary/list.ts'),
    'summary write': () => import('../../commands/summary/write.ts'),
    review: () => import('../../commands/review.ts'),
    findings: () => import('../../commands/findings.ts'),
  },
}
