import type { Section } from '../declaration.ts'

export const unattended: Section = {
  title: 'Running unattended',
  topics: {
    schedule: { summary: 'Have the tasks run by themselves, and see how they went', example: 'schedule status' },
    ai: { summary: 'Choose and test the model of the built-in agent', example: 'ai set' },
    run: { summary: 'Have that model do a task now', example: 'run daily' },
  },
  commands: {
    schedule: () => import('../schedule.ts'),
    'schedule tick': () => import('../schedule/tick.ts'),
    'schedule check': () => import('../schedule/check.ts'),
    'schedule status': () => import('../schedule/status.ts'),
    ai: () => import('../ai.ts'),
    'ai set': () => import('../ai/set.ts'),
    'ai test': () => import('../ai/test.ts'),
    'ai models': () => import('../ai/models.ts'),
    run: () => import('../run.ts'),
  },
}
