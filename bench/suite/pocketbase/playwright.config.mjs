export default {
  timeout: 300_000,
  use: {
    baseURL: process.env.DASHBOARD,
    launchOptions: { executablePath: process.env.SUREFOOT_BROWSER },
    actionTimeout: 6000,
    surefoot: { mode: 'heal' },
  },
}
