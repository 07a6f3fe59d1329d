/** The gallery of templates. */

import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { get, withQuery } from "../api/client.ts";
import type { Template } from "../api/types.ts";
import { common, lookUp } from "../app/i18n.ts";
import { appearance, preferences } from "../app/preferences.ts";
import { updateRouteParams, useRouteParams } from "../app/route.tsx";
import { useStore } from "../app/store.ts";
import { matchesQuery } from "../library/entries.ts";
import { t as library } from "../library/messages.ts";
import { Badge, Button, SearchBox, Segmented, Select } from "../ui/controls.tsx";
import { showDialog } from "../ui/dialog.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded, Picture } from "../ui/states.tsx";
import { categories, t, wordFor } from "./messages.ts";
import { TemplateDialog } from "./TemplateDialog.tsx";
import { localised } from "./template.ts";
import "./templates.css";

const ALL = "*";

export function TemplatesPage() {
  const query = useQuery({
    queryKey: ["templates"],
    queryFn: () => get("/api/templates"),
  });
  return (
    <Page title={t.templates}>
      <Loaded query={query}>{({ templates }) => <Gallery templates={templates} />}</Loaded>
    </Page>
  );
}

function Gallery({ templates }: { templates: Template[] }) {
  const { search = "", category = ALL, tag = ALL } = useRouteParams();
  const inCategory = templates.filter((each) => category === ALL || each.category === category);
  const found = inCategory.filter(
    ({ key, title, description, tags }) =>
      (tag === ALL || tags.includes(tag)) &&
      matchesQuery(
        [key, ...Object.values(title), ...Object.values(description), ...tags].join(" "),
        search,
      ),
  );
  const categoryNames = templates.map(({ category }) => [category, lookUp(categories, category)]);
  const tags = inCategory.flatMap((each) => each.tags).sort();
  return (
    <>
      <div className="page-tools row wrap">
        <SearchBox
          label={t.search}
          value={search}
          onChange={(search) => updateRouteParams({ search })}
        />
        <Segmented
          label={t.category}
          value={category}
          options={{ [ALL]: common.all, ...Object.fromEntries(categoryNames) }}
          onChange={(category) => updateRouteParams({ category, tag: undefined })}
        />
        <span className="grow" />
        <Select
          aria-label={t.tag}
          value={tag}
          options={Object.fromEntries([[ALL, t.anyTag], ...tags.map((tag) => [tag, wordFor(tag)])])}
          onChange={(tag) => updateRouteParams({ tag })}
        />
      </div>
      {found.length ? (
        <div className="page-scroll">
          <ul className="gallery">
            {found.map((template) => (
              <TemplateCard key={template.key} template={template} />
            ))}
          </ul>
        </div>
      ) : (
        <Empty icon={SearchX} title={library.noMatch} text={library.noMatchText}>
          <Button
            onClick={() =>
              updateRouteParams({ search: undefined, category: undefined, tag: undefined })
            }
          >
            {library.clear}
          </Button>
        </Empty>
      )}
    </>
  );
}

function TemplateCard({ template }: { template: Template }) {
  const { dark } = useStore(appearance);
  const { language } = useStore(preferences);
  const path = `/api/templates/${encodeURIComponent(template.key)}/thumbnail`;
  return (
    <li className="card">
      <Picture src={withQuery(path, { dark, language })} />
      <div className="stack tight">
        <button
          type="button"
          className="card-link"
          onClick={() => showDialog(<TemplateDialog template={template} />)}
        >
          {localised(template.title)}
        </button>
        <p className="small muted grow">{localised(template.description)}</p>
        <div className="badges row wrap">
          {template.tags.map((tag) => (
            <Badge key={tag}>{wordFor(tag)}</Badge>
          ))}
        </div>
      </div>
    </li>
  );
}
