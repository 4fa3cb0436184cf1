import type { ReactNode } from 'react';

export const Section = ({ title, children }: { title: string; children: ReactNode }): ReactNode => (
  <div className="flex flex-col gap-2">
    <h3 className="font-semibold">{title}</h3>
    {children}
  </div>
);

export function DetailList({ fields }: { fields: readonly { label: string; value: ReactNode }[] }): ReactNode {
  if (fields.length === 0) return null;
  return (
    <dl className="grid grid-cols-[fit-content(45%)_1fr] gap-x-5 gap-y-1.5 text-[0.8125rem]/5 wrap-anywhere">
      {fields.map(({ label, value }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: labels repeat, and the list keeps its order.
        <div key={index} className="contents">
          <dt className="wrap-break-word text-faint">{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
