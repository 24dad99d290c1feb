#include "reports/render/render.h"

const ReportFormat REPORT_FORMATS[] = {
    {"text", render_comparison_text, render_summary_text, false},
    {"csv", render_comparison_csv, render_summary_csv, true},
    {"json", render_comparison_json, render_summary_json, false},
    {"shader-db", render_comparison_shader_db, NULL, true},
    {0},
};
