import { useQuery } from "@tanstack/react-query";
import type { Call } from "../../client/index.js";
import { grantsBehind } from "../../grants-behind.js";
import { useSession } from "../session/session.js";
import { Moment } from "../text/Moment.js";
import { Verbatim } from "../text/Verbatim.js";
import { Loaded } from "../ui/Loaded.js";

/** Who made each grant that let the call run. Nothing, for a call that no grant did. */
export function GrantMakers({ call }: { call: Call }) {
  const { assent } = useSession();
  const grants = useQuery({
    queryKey: ["grants behind", call.id, call.released_at],
    queryFn: () => grantsBehind(assent, call),
    staleTime: Infinity,
  });
  if (grants.isPending) return null;
  return (
    <Loaded query={grants}>
      {(list) =>
        list.map(({ id, key, created_by, created_at }) => (
          <p key={id} className="hint">
            The grant on <Verbatim text={key} /> was made by{" "}
            <strong>
              <Verbatim text={created_by} />
            </strong>{" "}
            · <Moment time={created_at} />
          </p>
        ))
      }
    </Loaded>
  );
}
