"""Notifications through the real service worker, under a path prefix."""

import json

from playwright.async_api import expect

from parlour.shared.model.players import decode_player
from parlour.shared.storage import keys
from tests.support.playing import move
from tests.support.push_service import push_service
from tests.support.site import eventually
from tests.web.browser_user import BrowserUser, chromium
from tests.web.prefix_proxy import prefix_proxy

# A driven browser never hides a tab or asks for permission, and must not reach a real push service.
STAND_INS = """(([endpoint, keys]) => {
  const read = (name) => JSON.parse(sessionStorage.getItem(name));
  Object.defineProperty(document, "hidden", { get: () => Boolean(window.away) });
  Object.defineProperty(Notification, "permission", { get: () => read("answer") ?? "default" });
  Notification.requestPermission = async () => JSON.parse((sessionStorage.answer = '"granted"'));
  const bytes = (key) =>
    Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (it) => it.charCodeAt());
  const subscription = () => read("pushKey") && {
    endpoint,
    toJSON: () => ({ keys }),
    options: { applicationServerKey: bytes(read("pushKey")) },
    unsubscribe: async () => sessionStorage.removeItem("pushKey"),
  };
  PushManager.prototype.getSubscription = async () => subscription();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    sessionStorage.pushKey = JSON.stringify(applicationServerKey);
    return subscription();
  };
})"""
HIDE = "(away) => { window.away = away; document.dispatchEvent(new Event('visibilitychange')) }"
SHOWN = """async () => {
  const shown = await enqueue(() => registration.getNotifications());
  return shown.map((it) => [it.tag, it.title, it.body]);
}"""
# Only a real tap may open or focus a window, so this returns the address that it would open.
TAP = """async () => {
  let opened = null, done;
  clients.openWindow = async (address) => (opened = String(address));
  WindowClient.prototype.focus = async () => null;
  const [notification] = await enqueue(() => registration.getNotifications());
  const event = new NotificationEvent("notificationclick", { notification });
  event.waitUntil = (work) => (done = work);
  dispatchEvent(event);
  await done;
  return opened;
}"""
# A page that listed notifications could make Chromium forget one that was being shown.
COUNT_LISTS = """() => {
  window.lists = 0;
  ServiceWorkerRegistration.prototype.getNotifications = async () => (window.lists++, []);
}"""
IN_TURKISH = "async () => (await (await caches.match('notification-words')).json()).locale == 'tr'"
COUNT_PUSHES = "() => { self.pushes = 0; addEventListener('push', () => self.pushes++) }"


async def test_turns_find_a_hidden_tab_and_a_closed_site(open_site, tmp_path, monkeypatch):
    monkeypatch.setattr("parlour.worker.push.scheduler.UNSEEN_MS", 500)
    async with push_service(tmp_path) as service:
        monkeypatch.setenv("SSL_CERT_FILE", str(service.certificate))
        site = await open_site(push_services=service.host)
        box = service.subscribe((await site.get_json("/api/push"))["key"])
        port = int(site.url.rpartition(":")[2])
        async with chromium(notifications=True) as browser, prefix_proxy(port) as proxy:
            user = await BrowserUser.open(browser, proxy, "small")
            user.url = f"http://127.0.0.1:{proxy}/club/"
            await user.page.context.grant_permissions(["notifications"])
            given = json.dumps([box.subscription["endpoint"], box.keys])
            await user.page.add_init_script(f"if (location.host) {STAND_INS}({given})")
            await play(site, user, box)
            assert user.console_errors == []


async def play(site, user, box):
    page, ada, ben = user.page, await site.client("Ada"), await site.client("Ben")

    def devices():
        stored = site.redis.client.get(keys.player(ada.player["id"]))
        return list(decode_player(stored).devices.values())

    async def shows(*wanted):
        async def matches():
            return await worker.evaluate(SHOWN) == list(wanted)

        await eventually(matches, 30)

    async def challenge(game):
        return (await ben.request("challenge", game=game, opponent=ada.player["id"]))["table"]

    # Permission is asked only once she has said yes, while she waits for his move.
    table = await challenge("pisti")
    hers, his = await ada.join(table), await ben.join(table)
    if hers.prompt:
        await move(ada, hers)
    token = json.dumps(ada.token)
    await page.add_init_script(f"if (location.host) localStorage['parlour.token'] = '{token}'")
    await page.goto(f"{user.url}t/{table}")
    await expect(user(".notify-offer")).to_contain_text("when it is your turn")
    assert await page.evaluate("Notification.permission") == "default"
    await user.button("Notify me").click()
    await eventually(lambda: devices() and devices()[0].subscription)
    await expect(user(".notify-offer")).to_have_count(0)
    [worker] = page.context.service_workers

    # A hidden tab, at the table. Coming back closes the notification.
    await page.evaluate(HIDE, True)
    await page.evaluate(COUNT_LISTS)
    await move(ben, his)
    await shows([table, "Pişti · Ben", "It is your turn."])
    await page.evaluate(HIDE, False)
    await shows()
    assert await page.evaluate("lists") == 0

    # A push shows nothing while she is looking at its table.
    devtools, registrations = await page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda update: registrations.extend(update["registrations"]),
    )
    await devtools.send("ServiceWorker.enable")
    await eventually(lambda: registrations)
    await worker.evaluate(COUNT_PUSHES)

    async def deliver(alert):
        count = await worker.evaluate("pushes")
        to = {"origin": user.url[:-6], "registrationId": registrations[0]["registrationId"]}
        await devtools.send("ServiceWorker.deliverPushMessage", {**to, "data": json.dumps(alert)})
        await eventually(lambda: worker.evaluate(f"pushes > {count}"))

    turn = {"kind": "turn", "table": table, "game": "pisti", "at": 1, "players": []}
    await deliver(turn)
    assert await worker.evaluate(SHOWN) == []

    # On another page a challenge notifies, and a tap goes to it.
    await page.goto(f"{user.url}top")
    await page.evaluate(HIDE, True)
    await expect(user.button("Settings")).to_be_visible()
    await worker.evaluate("void enqueue(() => new Promise((resolve) => (self.release = resolve)))")
    await ada.request("queue", game="scopa", seats=2)
    await expect(user(".queue-status")).to_be_visible()
    await ada.request("unqueue")
    second = await challenge("gin")
    # The standings from before the challenge must not close its notification, however late.
    await worker.evaluate("release()")
    await shows([second, "Gin Rummy · Ben", "You have been challenged."])
    assert await worker.evaluate(TAP) is None
    await expect(page).to_have_url(f"{user.url}t/{second}")
    await page.evaluate(HIDE, False)

    # A live table has one notification, which is replaced.
    live = await ben.create("pisti", 2, clock="none")
    seat = await ada.join(live.id)
    if seat.prompt:
        await move(ada, seat)
    await page.goto(f"{user.url}t/{live.id}")
    await expect(user(".play-area")).to_be_visible()
    await page.evaluate(HIDE, True)
    await move(ben, live)
    await shows([live.id, "Pişti · Ben", "It is your turn."])
    await ben.request("leave", table=live.id)
    await shows([live.id, "Pişti · Ben", "The game is over."])
    await page.evaluate(HIDE, False)
    await shows()

    # With the site closed a push comes, in her language, and only of the kinds that she wants.
    await user("dialog.result").press("Escape")
    await user.button("Settings").click()
    await page.get_by_label("When I am challenged").uncheck()
    await eventually(lambda: "challenge" not in devices()[0].kinds)
    await page.get_by_label("Language").select_option(label="Türkçe")
    await eventually(lambda: worker.evaluate(IN_TURKISH))
    await page.goto("about:blank")
    while not box.received.empty():
        await box.next()
    await challenge("scopa")
    await move(ada, hers)
    await move(ben, his)
    await deliver((await box.next()).alert)
    await shows([table, "Pişti · Ben", "Sıra sende."])
    await deliver(turn | {"kind": "reminder", "deadline": 4 * 86_400_000 + 43_200_000})
    [[_, _, reminder]] = await worker.evaluate(SHOWN)
    assert reminder.startswith("Süren doluyor") and "Pazartesi" in reminder
    assert await worker.evaluate(TAP) == f"{user.url}t/{table}"

    # Signing out tells the site, and ends the subscription.
    await ada.request("register", username="Ada", password="correct horse")
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    await page.goto(f"{user.url}account")
    await eventually(lambda: any("notify_on" in frame for frame in sent))
    await user.button("Çıkış yap").click()
    await eventually(lambda: not devices())
    await eventually(lambda: page.evaluate("!sessionStorage.pushKey"))
