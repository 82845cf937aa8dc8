import { Activity, Inbox, KeyRound, SlidersHorizontal } from "lucide-react";
import { useEffect } from "react";
import { Link, Redirect, Route, Switch, useLocation } from "wouter";
import { AccessPage } from "../access/AccessPage.js";
import { ActivityPage } from "../activity/ActivityPage.js";
import { CallPage } from "../approvals/CallPage.js";
import { InboxPage } from "../approvals/InboxPage.js";
import { usePending, usePendingCount } from "../approvals/queries.js";
import { ChatPage } from "../chat/ChatPage.js";
import { useLiveUpdates } from "../live/use-live-updates.js";
import { Account } from "../session/Account.js";
import { may, useSession } from "../session/session.js";
import { SettingsPage } from "../settings/SettingsPage.js";
import { formatNumber } from "../text/format.js";
import { Notice } from "../ui/Notice.js";
import { Brand } from "./Brand.js";

export function Shell() {
  const connected = useLiveUpdates();
  const [path] = useLocation();
  useEffect(() => {
    scrollTo(0, 0);
  }, [path]);
  return (
    <div className="shell">
      <header className="sidebar">
        <a className="button skip" href="#page">
          Skip to the page
        </a>
        <Brand />
        <Navigation path={path} />
        <Account />
      </header>
      <main id="page" tabIndex={-1}>
        <output className="offline">
          {!connected && <Notice tone="warn">Connection lost. Reconnecting…</Notice>}
        </output>
        <Switch>
          <Route path="/" component={Home} />
          <Route path="/settings" component={SettingsPage} />
          <Route path="/approvals" component={InboxPage} />
          <Route path="/approvals/:id">{({ id }) => <CallPage key={id} id={id} />}</Route>
          <Route path="/activity" component={ActivityPage} />
          <Route path="/access" component={AccessPage} />
          <Route path="/chat/:id">{({ id }) => <ChatPage key={id} id={id} />}</Route>
        </Switch>
      </main>
    </div>
  );
}

function Navigation({ path }: { path: string }) {
  const { me } = useSession();
  const pending = usePendingCount();
  const link = (href: string) => ({
    href,
    "aria-current": path.startsWith(href) ? ("page" as const) : undefined,
  });
  return (
    <nav aria-label="Pages">
      <Link {...link("/approvals")}>
        <Inbox /> Approvals {pending > 0 && <span className="count">{formatNumber(pending)}</span>}
      </Link>
      <Link {...link("/settings")}>
        <SlidersHorizontal /> Settings
      </Link>
      <Link {...link("/activity")}>
        <Activity /> Activity
      </Link>
      {may.administer(me) && (
        <Link {...link("/access")}>
          <KeyRound /> Access
        </Link>
      )}
    </nav>
  );
}

function Home() {
  const { data, isPending } = usePending();
  if (isPending) return null;
  return <Redirect to={data?.pending ? "/approvals" : "/settings"} replace />;
}
