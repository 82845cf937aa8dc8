import icon from "../icon.svg";

export function Brand() {
  return (
    <div className="brand">
      <img src={icon} alt="" width={22} height={22} />
      Assent
    </div>
  );
}
