// internal/front/server's tests start the server and the sites, and run this with their addresses.
export default {
  workers: 1,
  reporter: 'list',
  timeout: 480_000,
  expect: { timeout: 45_000 },
  use: {
    baseURL: process.env.CONSOLE,
    actionTimeout: 45_000,
    viewport: { width: 1280, height: 800 },
    contextOptions: { reducedMotion: 'reduce' },
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
}
