import type { Section } from '../../commands/declaration.ts'

export const unattended = {
  title: 'Running unattended',
  topics: {
    schedule: { summary: 'Have the tasks run by themselves, and see how they went', example: 'schedule status' },
    ai: { summary: 'Choose and test the model of the built-in agent', example: 'ai set' },
    run: { summary: 'Have that model do a task now', example: 'run daily' },
  },
  commands: {
    schedule: () => import('../../commands/schedule.ts'),
    'schedule tick': () => import('../../commands/schedule/tick.ts'),
    'schedule check': () => import('../../commands/schedule/check.ts'),
    'schedule status': () => import('../../commands/schedule/status.ts'),
    ai: () => import('../../commands/ai.ts'),
    'ai set': () => import('../../commands/ai/set.ts'),
    'ai test': () => import('../../commands/ai/test.ts'),
    'ai models': () => import('../../commands/ai/models.ts'),
    run: () => import('../../commands/run.ts'),
  },
} satisfies Section
